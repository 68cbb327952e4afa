/** The HTTP API, which docs/http.md describes. The only package that knows Javalin and Jetty. */
package dev.millrace.server.http;
