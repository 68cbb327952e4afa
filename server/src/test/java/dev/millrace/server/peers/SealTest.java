package dev.millrace.server.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SealTest {
  private static final long NOW = 1_700_000_000_000L;
  private static final byte[] BODY = {1, 2, 3};

  private final Seal seal = Seal.of("key", "status", BODY, NOW);

  @Test
  void holdsOnlyForItsKeySubjectBodyAndTime() {
    assertThat(Seal.check("key", "status", seal.header(), NOW + 299_000)).isEqualTo(seal);
    assertThat(seal.header()).doesNotContain("key");
    String otherBody = Seal.of("key", "status", new byte[0], NOW).bodyDigest();
    for (Runnable forged :
        new Runnable[] {
          () -> Seal.check("other", "status", seal.header(), NOW),
          () -> Seal.check("key", "read", seal.header(), NOW),
          () -> Seal.check("key", "status", null, NOW),
          () ->
              Seal.check("key", "status", seal.header().replace(seal.bodyDigest(), otherBody), NOW)
        }) {
      assertThatThrownBy(forged::run).hasMessageContaining("only the nodes");
    }
    assertThatThrownBy(() -> Seal.check("key", "status", seal.header(), NOW + 301_000))
        .hasMessageContaining("clocks differ");
  }

  @Test
  void anAnswerIsBoundToItsCallOutcomeAndBody() {
    assertThat(seal.signAnswer("key", "DONE", BODY))
        .isNotIn(
            seal.signAnswer("other", "DONE", BODY),
            seal.signAnswer("key", "WRONG", BODY),
            seal.signAnswer("key", "DONE", new byte[0]),
            Seal.of("key", "status", BODY, NOW).signAnswer("key", "DONE", BODY));
  }
}
