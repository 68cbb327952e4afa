package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.model.plan.Plan;

/** What all the parts of one snapshot query share. */
record Session(Plan plan, Reads reads, ExpressionCompiler compiler, Allowance allowance) {}
