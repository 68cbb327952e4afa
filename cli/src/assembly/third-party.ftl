Millrace is under the Apache License 2.0; see LICENSE. It ships these libraries in lib/, unchanged.
Where a jar carries its licence text and notices, they are in its META-INF folder. The source of
each is published beside it, under the same Maven coordinates. Of several licences for one library,
any one may be chosen unless its own text says otherwise.

<#list dependencyMap as entry>
<#assign project = entry.getKey()/>
${project.name} (${project.groupId}:${project.artifactId}:${project.version})
  ${entry.getValue()?join("; ")}
<#if project.url??>
  ${project.url}
</#if>

</#list>
