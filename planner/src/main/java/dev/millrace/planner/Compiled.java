package dev.millrace.planner;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.plan.Program;
import java.util.List;

/** A program that has no errors, and its warnings. */
public record Compiled(Program program, List<Diagnostic> warnings) {}
