package dev.millrace.cli.shell;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Takes the screen away from a statement. A command that is held up in a read does not notice an
 * interruption, but it ends, as after a closed pipe, when it next writes or flushes.
 */
final class Cutoff {
  private volatile boolean cut;

  void cut() {
    cut = true;
  }

  OutputStream guard(OutputStream target) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        check();
        target.write(bytes, offset, length);
        target.flush();
      }

      @Override
      public void flush() throws IOException {
        check();
      }
    };
  }

  private void check() throws IOException {
    if (cut) {
      throw new IOException("Broken pipe");
    }
  }
}
