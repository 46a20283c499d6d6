package io.tenon.jobs.ingest.value;

import java.util.Locale;

/** A position in a cell's characters, with the small steps that dates and times are read by. */
final class TextCursor {
  private char[] text = new char[0];
  private int at;
  private int end;
  private int digits;

  void reset(char[] characters, int start, int stop) {
    text = characters;
    at = start;
    end = stop;
  }

  boolean isAtEnd() {
    return at == end;
  }

  void skip(int count) {
    at += count;
  }

  /** The next character, or 0 at the end. */
  char peek() {
    return at < end ? text[at] : 0;
  }

  boolean take(char expected) {
    boolean there = peek() == expected;
    at += there ? 1 : 0;
    return there;
  }

  /** Passes over any run of the given characters, and says whether there was one. */
  boolean takeAny(String choices) {
    int start = at;
    while (at < end && choices.indexOf(text[at]) >= 0) {
      at++;
    }
    return at > start;
  }

  /** Reads up to nine digits. {@link #digits} tells how many there were. */
  int number() {
    int start = at;
    int stop = Math.min(end, start + 9);
    int value = 0;
    int next = start;
    for (; next < stop && text[next] >= '0' && text[next] <= '9'; next++) {
      value = value * 10 + (text[next] - '0');
    }
    at = next;
    digits = next - start;
    return value;
  }

  int digits() {
    return digits;
  }

  /** Reads a run of letters, in lower case. */
  String word() {
    int start = at;
    while (at < end && Character.isLetter(text[at])) {
      at++;
    }
    return at == start ? "" : new String(text, start, at - start).toLowerCase(Locale.ROOT);
  }
}
