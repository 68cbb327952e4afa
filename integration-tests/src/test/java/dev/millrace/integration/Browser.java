package dev.millrace.integration;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** A headless Chromium that can reach loopback only. Elements are named by CSS selectors. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String SCREENSHOTS = System.getProperty("console.screenshots");

  private final ChromeDriver driver;

  Browser(Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    var service = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver"));
    driver = new ChromeDriver(service.build(), options);
    resize(1280, 860, "light");
  }

  void open(String url) {
    driver.get(url);
  }

  WebElement find(String selector) {
    await(
        selector,
        () ->
            driver.findElements(By.cssSelector(selector)).stream()
                .anyMatch(WebElement::isDisplayed));
    return driver.findElement(By.cssSelector(selector));
  }

  void click(String selector) {
    find(selector).click();
  }

  void fill(String selector, String text) {
    WebElement field = find(selector);
    field.clear();
    field.sendKeys(text);
  }

  /** Types into whatever has the focus. */
  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void chord(CharSequence modifier, CharSequence key) {
    new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
  }

  /** The text of every element that matches. */
  List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) script(script, selector)).stream().map(String::valueOf).toList();
  }

  void awaitText(String selector, String part) {
    await(
        "'" + part + "' in " + selector,
        () -> texts(selector).stream().anyMatch(text -> text.contains(part)));
  }

  Object script(String text, Object... arguments) {
    return driver.executeScript(text, arguments);
  }

  void await(String what, BooleanSupplier happened) {
    long start = System.nanoTime();
    while (!holds(happened)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        save("failure");
        throw new AssertionError(
            "never saw %s. The page: %s %s".formatted(what, texts("main"), errors()));
      }
      pause(50);
    }
  }

  /**
   * Checks that the page fits a phone. With {@code -Dconsole.screenshots=FOLDER} it saves both
   * sizes, light and dark.
   */
  void look(String name) {
    look(name, () -> true);
  }

  /** The same, with something that must hold at both sizes. */
  void look(String name, BooleanSupplier drawn) {
    await(name + " drawn wide", drawn);
    save(name + "-wide-light");
    if (SCREENSHOTS != null) {
      resize(1280, 860, "dark");
      save(name + "-wide-dark");
      resize(390, 800, "light");
      save(name + "-narrow-light");
    }
    resize(390, 800, "dark");
    await(
        name + " fit a phone",
        () -> (Long) script("return document.documentElement.scrollWidth") <= 390);
    await(name + " drawn narrow", drawn);
    save(name + "-narrow-dark");
    resize(1280, 860, "light");
  }

  /**
   * Exceptions and breaches of the page's policy since the last call. Refused requests are none.
   */
  List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/api/v1/.* status of 4\\d\\d.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private void resize(int width, int height, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  private void save(String name) {
    if (SCREENSHOTS != null) {
      pause(250);
      try {
        Path folder = Files.createDirectories(Path.of(SCREENSHOTS));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static boolean holds(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (StaleElementReferenceException replacedMeanwhile) {
      return false;
    }
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static File onPath(String program) {
    Programs.need(program);
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow();
  }
}
