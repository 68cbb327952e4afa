package dev.millrace.server.access;

import dev.millrace.model.access.Authenticator;
import dev.millrace.model.access.User;
import dev.millrace.server.problem.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The users of one version of the users file. */
final class Accounts implements Authenticator {
  /** Hashing is slow on purpose, so a flood of wrong passwords gets one processor and no more. */
  private static final Semaphore HASHING = new Semaphore(1, true);

  /** Nor does such a flood get the server's threads. */
  private static final int MOST_WAITING = 32;

  private static final long PATIENCE_SECONDS = 8;

  /** Checked for an unknown name, so that the time of a refusal does not tell which names exist. */
  private static final String NOBODY =
      "pbkdf2-sha256:" + Hashes.ITERATIONS + ":" + Hashes.random(16) + ":" + Hashes.random(32);

  private final Map<String, Account> byName = new HashMap<>();
  private final Map<String, Account> byToken = new HashMap<>();

  /** By name, a quick keyed hash of the password that was found right. */
  private final Map<String, String> verified = new ConcurrentHashMap<>();

  private final String key = Hashes.random(32);

  /** Throws IllegalArgumentException with a message for the file's author. */
  Accounts(String text) {
    for (Account account : Lines.parse(text, Account::parse)) {
      if (byName.put(account.name(), account) != null) {
        throw new IllegalArgumentException("the user " + account.name() + " has two lines");
      }
      for (String token : account.tokens()) {
        if (byToken.put(token, account) != null) {
          throw new IllegalArgumentException("a token of " + account.name() + " is listed twice");
        }
      }
    }
  }

  Optional<Account> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  @Override
  public Optional<User> withToken(String token) {
    return Optional.ofNullable(byToken.get(Hashes.ofToken(token))).map(Account::user);
  }

  @Override
  public Optional<User> withPassword(String name, String password) {
    String quick = Hashes.sign(key, password);
    if (!isVerified(name, quick)) {
      awaitTurn();
      try {
        String hash = named(name).map(Account::password).orElse(NOBODY);
        if (!isVerified(name, quick) && !Hashes.isOfPassword(hash, password)) {
          return Optional.empty();
        }
        verified.put(name, quick);
      } finally {
        HASHING.release();
      }
    }
    return named(name).map(Account::user);
  }

  private boolean isVerified(String name, String quick) {
    return Hashes.same(verified.getOrDefault(name, ""), quick);
  }

  private static void awaitTurn() {
    try {
      if (HASHING.getQueueLength() < MOST_WAITING
          && HASHING.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Problem(
        Problem.Kind.BUSY, "too many passwords wait to be checked; try again, or use a token");
  }
}
