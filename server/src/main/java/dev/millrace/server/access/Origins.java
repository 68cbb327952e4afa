package dev.millrace.server.access;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.function.Predicate;

/** Reads the words after {@code from}: an IP address, a range, or a host name. */
final class Origins {
  private static final String BYTE = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final String IP = "(" + BYTE + "\\.){3}" + BYTE + "|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+";

  private Origins() {}

  static Predicate<Caller> parse(String word) {
    String[] parts = word.split("/", 2);
    if (parts[0].matches(IP)) {
      return range(word, parts);
    }
    // What has no letter is a mistyped address, which as a name would silently match nothing.
    if (!word.matches("[A-Za-z0-9_*.-]+") || !word.matches(".*[A-Za-z].*")) {
      throw wrong(word);
    }
    if (word.contains("*")) {
      Glob names = Glob.anyCase(word);
      return caller -> names.matches(caller.hostName());
    }
    return caller -> hasAddress(word, caller.address());
  }

  private static Predicate<Caller> range(String word, String[] parts) {
    byte[] network;
    try {
      // In brackets, a malformed IPv6 address is refused rather than looked up as a name.
      String literal = parts[0].contains(":") ? "[" + parts[0] + "]" : parts[0];
      network = InetAddress.getByName(literal).getAddress();
    } catch (UnknownHostException e) {
      throw wrong(word);
    }
    int all = 8 * network.length;
    if (parts.length == 2 && (!parts[1].matches("\\d{1,3}") || Integer.parseInt(parts[1]) > all)) {
      throw wrong(word);
    }
    int free = parts.length == 2 ? all - Integer.parseInt(parts[1]) : 0;
    BigInteger prefix = new BigInteger(1, network).shiftRight(free);
    return caller -> {
      byte[] address = caller.address().getAddress();
      return address.length == network.length
          && new BigInteger(1, address).shiftRight(free).equals(prefix);
    };
  }

  private static boolean hasAddress(String host, InetAddress address) {
    try {
      return Arrays.asList(InetAddress.getAllByName(host)).contains(address);
    } catch (UnknownHostException e) {
      return false;
    }
  }

  private static IllegalArgumentException wrong(String word) {
    return new IllegalArgumentException(
        "'%s' is not an IP address, a range such as 10.0.0.0/8, or a host name".formatted(word));
  }
}
