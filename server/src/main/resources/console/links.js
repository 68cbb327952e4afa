// The addresses of pages.

/** @param {...string} parts a project, then perhaps a tab and a stream */
export function projectLink(...parts) {
  return `#/projects/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {string} project */
export function editorLink(project) {
  return `#/editor/${encodeURIComponent(project)}`;
}
