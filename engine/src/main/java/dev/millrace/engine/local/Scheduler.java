package dev.millrace.engine.local;

import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.engine.task.Budget;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Decides which task runs next and for how long, and keeps the simulation's steady clock. */
final class Scheduler {
  /** Hints take this many rounds to have their whole effect: told, waited for, and answered. */
  private static final int ROUNDS_TO_AGREE = 3;

  private final RunOptions options;
  private final SplittableRandom random;
  private final long quietSpell;
  private final List<Host> hosts = new ArrayList<>();
  private long now;

  Scheduler(Plan plan, RunOptions options) {
    this.options = options;
    random = new SplittableRandom(options.seed());
    quietSpell =
        1
            + plan.program().inputs().stream()
                .mapToLong(
                    in -> Micros.plus(in.timing().outOfOrderDelay(), in.timing().maximumDelay()))
                .max()
                .orElse(0);
  }

  /** Hosts are added upstream first. */
  void add(Host host) {
    hosts.add(host);
  }

  List<Host> hosts() {
    return hosts;
  }

  long now() {
    return now;
  }

  /** Runs until only more input, or a quiet spell, could bring more. */
  void flow() {
    if (options.shuffled()) {
      flowAtRandom(Long.MAX_VALUE);
      return;
    }
    for (Host host : hosts) {
      do {
        turn(host, Integer.MAX_VALUE, Budget.UNLIMITED);
      } while (host.hasUnread() || host.task().hasWork());
      host.task().send();
    }
  }

  /** In a shuffled run, takes some turns and leaves the rest. */
  void flowPartly() {
    if (options.shuffled()) {
      flowAtRandom(random.nextInt(8 * hosts.size()));
    }
  }

  /** Lets quiet spells pass until no promise rises any more. */
  void letTimePass() {
    for (int unchanged = 0; unchanged < ROUNDS_TO_AGREE; ) {
      now += quietSpell;
      boolean rose = false;
      for (Host host : hosts) {
        rose |= host.consult();
      }
      if (rose) {
        flow();
      }
      unchanged = rose ? 0 : unchanged + 1;
    }
    flow();
  }

  private void flowAtRandom(long turns) {
    List<Host> busy = new ArrayList<>(hosts);
    for (long turn = 0; turn < turns && !busy.isEmpty(); turn++) {
      Host host = busy.get(random.nextInt(busy.size()));
      if (random.nextInt(4) == 0) {
        now += 1 + random.nextLong(quietSpell);
        hosts.get(random.nextInt(hosts.size())).consult();
        host.consult();
      }
      int[] left = {1 << random.nextInt(7)};
      turn(host, 1 << random.nextInt(4), work -> (left[0] -= (int) work) > 0);
      switch (random.nextInt(6)) {
        case 0 -> host.task().send();
        case 1 -> host.task().save();
        case 2 -> {
          if (options.restarts() == Restarts.SOMETIMES) {
            host.restart();
          }
        }
        default -> {}
      }
      if (!isBusy(host)) {
        host.task().send();
        busy = hosts.stream().filter(Scheduler::isBusy).toList();
        if (busy.isEmpty()) {
          hosts.forEach(each -> each.task().send());
          busy = hosts.stream().filter(Scheduler::isBusy).toList();
        }
      }
    }
  }

  private void turn(Host host, int records, Budget budget) {
    if (options.restarts() != Restarts.ALWAYS) {
      host.read(records, random, budget);
    } else if (isBusy(host)) {
      host.read(1, random, work -> false);
      host.restart();
    }
  }

  private static boolean isBusy(Host host) {
    return host.hasUnread() || host.task().hasWork();
  }
}
