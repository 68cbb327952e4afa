// Asks for a name and password, or a token.

import { call, setCredentials } from "./api.js";
import { busy, field, h } from "./dom.js";

/** @param {() => void} done */
export function signInPage(done) {
  const user = h("input", { id: "name", autocomplete: "username", autofocus: true });
  const secret = h("input", { id: "secret", type: "password", autocomplete: "current-password", required: true });
  const submit = h("button", { id: "sign-in", class: "primary" }, "Sign in");
  const outcome = h("div");

  async function signIn() {
    const pair = new TextEncoder().encode(`${user.value.trim()}:${secret.value}`);
    const token = secret.value.trim();
    if (!user.value.trim() && !/^[!-~]+$/.test(token)) {
      throw new Error("That is no token. For a password, give your name too.");
    }
    setCredentials(user.value.trim() ? `Basic ${btoa(String.fromCharCode(...pair))}` : `Bearer ${token}`);
    await call("GET", "node");
    done();
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    busy(submit, outcome, signIn);
  };
  return h(
    "form",
    { class: "card stack sign-in", onsubmit },
    h("h1", {}, "Sign in"),
    field("Name (empty for a token)", user),
    field("Password or token", secret),
    outcome,
    submit,
  );
}
