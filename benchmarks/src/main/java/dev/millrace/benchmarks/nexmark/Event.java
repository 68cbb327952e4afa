package dev.millrace.benchmarks.nexmark;

import java.util.List;

/** A row of one of the input streams. Times are in microseconds, and are whole milliseconds. */
public sealed interface Event {
  long dateTime();

  /** Its values, in the order of its stream's columns. */
  List<Object> values();

  /** Someone who has registered to sell or bid. */
  record Person(
      long id,
      String name,
      String emailAddress,
      String creditCard,
      String city,
      String state,
      long dateTime,
      String extra)
      implements Event {
    @Override
    public List<Object> values() {
      return List.of(id, name, emailAddress, creditCard, city, state, dateTime, extra);
    }
  }

  /** An item that is for sale from now until it expires. */
  record Auction(
      long id,
      String itemName,
      String description,
      long initialBid,
      long reserve,
      long dateTime,
      long expires,
      long seller,
      long category,
      String extra)
      implements Event {
    @Override
    public List<Object> values() {
      return List.of(
          id,
          itemName,
          description,
          initialBid,
          reserve,
          dateTime,
          expires,
          seller,
          category,
          extra);
    }
  }

  /** An offer, in cents. Its auction may have ended, or may not have begun. */
  record Bid(
      long auction,
      long bidder,
      long price,
      String channel,
      String url,
      long dateTime,
      String extra)
      implements Event {
    @Override
    public List<Object> values() {
      return List.of(auction, bidder, price, channel, url, dateTime, extra);
    }
  }
}
