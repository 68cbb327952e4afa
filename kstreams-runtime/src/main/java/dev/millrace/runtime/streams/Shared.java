package dev.millrace.runtime.streams;

import dev.millrace.engine.time.HintBoard;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.report.TaskReports;

/** What all the tasks of a project on this node share. */
record Shared(
    Deployment deployment,
    RuntimeSettings settings,
    OutputTopics topics,
    HintBoard hints,
    InputWatch watch,
    TaskReports reports,
    LocalTasks tasks) {}
