package dev.millrace.benchmarks.nexmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.Micros;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes events as files for {@code millrace run} and {@code millrace produce}. */
public final class EventFiles {
  private static final ObjectMapper JSON = new ObjectMapper();

  private EventFiles() {}

  public static void main(String[] arguments) throws IOException {
    List<String> given = List.of(arguments);
    if (given.size() < 2
        || given.size() > 4
        || !given.stream().skip(1).allMatch(number -> number.matches("[1-9]\\d{0,8}"))) {
      System.err.println(
          "usage: benchmarks/nexmark-files FOLDER EVENTS [SEED [EVENTS_PER_SECOND]]");
      System.exit(2);
    }
    long seed = given.size() > 2 ? Long.parseLong(given.get(2)) : 1;
    int rate = given.size() > 3 ? Integer.parseInt(given.get(3)) : Events.USUAL_RATE;
    write(new Events(seed, rate), Long.parseLong(given.get(1)), Path.of(given.get(0)));
  }

  /** The record of an event, with its times in epoch milliseconds. */
  public static String json(Event event) {
    ObjectNode fields = JSON.valueToTree(event);
    for (String time : List.of("dateTime", "expires")) {
      if (fields.has(time)) {
        fields.put(time, Micros.toMillis(fields.get(time).longValue()));
      }
    }
    return fields.toString();
  }

  static void write(Events events, long count, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (Writer people = Files.newBufferedWriter(folder.resolve("person.jsonl"));
        Writer auctions = Files.newBufferedWriter(folder.resolve("auction.jsonl"));
        Writer bids = Files.newBufferedWriter(folder.resolve("bid.jsonl"));
        Writer side = Files.newBufferedWriter(folder.resolve("side.csv"))) {
      for (long number = 0; number < count; number++) {
        Event event = events.get(number);
        Writer file =
            event instanceof Event.Bid ? bids : event instanceof Event.Auction ? auctions : people;
        file.append(json(event)).append('\n');
      }
      side.append("key,value\n");
      for (int key = 0; key < Events.SIDE_KEYS; key++) {
        side.append(key + "," + Events.sideValue(key) + "\n");
      }
    }
  }
}
