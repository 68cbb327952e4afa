/** The syntax tree. It mirrors the text, and says where each part stands; nothing is resolved. */
package dev.millrace.parser.ast;
