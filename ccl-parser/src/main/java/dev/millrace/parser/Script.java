package dev.millrace.parser;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.parser.ast.Statement;
import java.util.List;
import java.util.Set;

/**
 * A parsed file.
 *
 * @param statements those that have no syntax error
 * @param lostDestinations the keys of the streams that the other statements would have fed
 * @param lostDeclarations whether one of the others may have declared something
 */
public record Script(
    List<Statement> statements,
    List<Diagnostic> errors,
    Set<String> lostDestinations,
    boolean lostDeclarations) {}
