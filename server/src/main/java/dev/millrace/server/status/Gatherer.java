package dev.millrace.server.status;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.server.peers.Member;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.project.Supervisor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Asks all nodes at once how some projects stand. A node that does not answer is shown as such. */
public final class Gatherer {
  private static final String SUBJECT = "status-1";
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private final Peers peers;
  private final Supervisor supervisor;

  public Gatherer(Peers peers, Supervisor supervisor) {
    this.peers = peers;
    this.supervisor = supervisor;
    peers.handle(SUBJECT, request -> write(reports(read(request, new TypeReference<>() {}))));
  }

  public Overview overview(HostedProject project) {
    return overviews(List.of(project)).get(0);
  }

  /** One for each project, in the same order. */
  public List<Overview> overviews(List<HostedProject> projects) {
    List<String> ids = projects.stream().map(project -> project.entry().applicationId()).toList();
    Map<Member, CompletableFuture<byte[]>> calls = new LinkedHashMap<>();
    List<Member> members = peers.members();
    for (Member member : members) {
      if (!member.address().equals(peers.self()) && !projects.isEmpty()) {
        calls.put(member, peers.send(member.address(), SUBJECT, write(ids), PATIENCE));
      }
    }
    Map<Member, Function<String, NodeReport>> answers = new HashMap<>();
    calls.forEach((member, call) -> answers.put(member, await(call)));
    List<Overview> overviews = new ArrayList<>();
    for (HostedProject project : projects) {
      NodeReport own = NodeReport.of(project);
      Map<Member, NodeReport> reports = new LinkedHashMap<>();
      for (Member member : members) {
        reports.put(
            member, answers.getOrDefault(member, id -> own).apply(project.entry().applicationId()));
      }
      overviews.add(new Overview(project, own, reports));
    }
    return overviews;
  }

  private Map<String, NodeReport> reports(List<String> applicationIds) {
    Map<String, NodeReport> reports = new HashMap<>();
    for (HostedProject project : supervisor.hosted()) {
      if (applicationIds.contains(project.entry().applicationId())) {
        reports.put(project.entry().applicationId(), NodeReport.of(project));
      }
    }
    return reports;
  }

  /** A node's reports by application id. One that has not heard of a project is about to. */
  private static Function<String, NodeReport> await(CompletableFuture<byte[]> call) {
    try {
      Map<String, NodeReport> reports = read(call.join(), new TypeReference<>() {});
      return id -> reports.getOrDefault(id, NodeReport.without(NodeReport.STARTING, null));
    } catch (CompletionException | UncheckedIOException e) {
      String why = e.getCause() instanceof Problem p ? p.getMessage() : Problem.rootMessage(e);
      return id -> NodeReport.without(NodeReport.UNREACHABLE, why);
    }
  }

  private static byte[] write(Object value) {
    try {
      return JSON.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T read(byte[] json, TypeReference<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
