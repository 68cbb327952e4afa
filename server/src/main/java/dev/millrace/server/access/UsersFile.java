package dev.millrace.server.access;

import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Edits a users file, and keeps its comments and its other lines as they are. */
public final class UsersFile {
  private final Path path;

  /** The file need not exist yet. */
  public UsersFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  public Optional<Account> find(String name) {
    return WatchedFile.parse(path, Accounts::new, text()).named(name);
  }

  public void put(Account account) {
    replace(account.name(), account.line());
  }

  public void remove(String name) {
    replace(name, null);
  }

  private void replace(String name, @Nullable String replacement) {
    List<String> lines = new ArrayList<>(text().lines().toList());
    int at = 0;
    while (at < lines.size() && !Lines.content(lines.get(at)).split("\\s", 2)[0].equals(name)) {
      at++;
    }
    if (at < lines.size()) {
      lines.remove(at);
    }
    if (replacement != null) {
      lines.add(at, replacement);
    }
    try {
      write(lines);
    } catch (IOException e) {
      throw new Problem(Problem.Kind.WRONG, path + ": cannot be written (" + e + ")", e);
    }
  }

  /** In one step, since a node may read it at any time. A new file is its owner's alone. */
  private void write(List<String> lines) throws IOException {
    Path target = Files.exists(path) ? path.toRealPath() : path;
    Path draft = Files.createTempFile(target.getParent(), ".users", null);
    try {
      Files.write(draft, lines);
      var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (view != null && Files.exists(target)) {
        PosixFileAttributes before = Files.readAttributes(target, PosixFileAttributes.class);
        view.setPermissions(before.permissions());
        view.setGroup(before.group());
        view.setOwner(before.owner());
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private String text() {
    return Files.exists(path) ? WatchedFile.read(path) : "";
  }
}
