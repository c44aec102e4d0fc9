package dev.backblast.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Headless Chromium or Firefox, driven by real key, mouse and touch events. Elements are named by CSS selectors. A test
 * that opens one is skipped unless the browser and its driver are on the path, or in {@code $CHROMIUM} and
 * {@code $CHROMEDRIVER}, or {@code $FIREFOX} and {@code $GECKODRIVER}. Only Chromium has a wheel and gestures.
 */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    /** A script's function from a canvas and an area to its pixels. It reads a copy, since Chromium warns of any other. */
    public static final String PIXELS = """
            ((canvas, ...area) => {
              const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
              copy.drawImage(canvas, 0, 0);
              return copy.getImageData(...area).data;
            })""";

    private static final int POLL_MILLIS = 20;
    private static final int GESTURE_STEPS = 8;

    /** Selenium warns that it lacks typed bindings for this Chromium, which nothing here uses. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    /** The size of the page, in CSS pixels. A phone has a touch screen. */
    public enum Screen {
        DESKTOP(1400, 800),
        LARGE(1920, 1000),
        PHONE(390, 844);

        public final int width;
        public final int height;

        Screen(int width, int height) {
            this.width = width;
            this.height = height;
        }
    }

    /** A place in the window, in CSS pixels. */
    public record Spot(int x, int y) {}

    private final RemoteWebDriver driver;
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private int fingersDown;

    private Browser(RemoteWebDriver driver) {
        this.driver = driver;
        driver.manage().timeouts().scriptTimeout(PATIENCE);
    }

    public static Browser openOrSkip(Screen screen) {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(findOrSkip("CHROMIUM", "chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium refuses to start as root with it.
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        // Given both programs, Selenium never runs its manager, which would download them.
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(findOrSkip("CHROMEDRIVER", "chromedriver"))
                .withTimeout(PATIENCE)
                .build();
        Browser browser = new Browser(new ChromeDriver(service, options));
        browser.resize(screen);
        return browser;
    }

    public static Browser openFirefoxOrSkip() {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(findOrSkip("FIREFOX", "firefox-esr", "firefox").toPath())
                .addArguments("-headless")
                .addPreference("dom.w3c_touch_events.enabled", 1)
                .addPreference("privacy.reduceTimerPrecision", false) // Or its clock counts whole milliseconds.
                .enableBiDi();
        GeckoDriverService service = new GeckoDriverService.Builder()
                .usingDriverExecutable(findOrSkip("GECKODRIVER", "geckodriver"))
                .withTimeout(PATIENCE)
                .build();
        Browser browser = new Browser(new FirefoxDriver(service, options));
        browser.driver.script().addJavaScriptErrorHandler(error -> browser.errors.add(error.getText()));
        browser.resize(Screen.DESKTOP);
        return browser;
    }

    public void resize(Screen screen) {
        if (driver instanceof FirefoxDriver) {
            new BrowsingContext(driver, driver.getWindowHandle()).setViewport(screen.width, screen.height);
            return;
        }
        boolean phone = screen == Screen.PHONE;
        chromium()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of(
                                "width",
                                screen.width,
                                "height",
                                screen.height,
                                "deviceScaleFactor",
                                1,
                                "mobile",
                                phone));
        chromium()
                .executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone, "maxTouchPoints", 2));
    }

    /** Lets go of all keys, leaves the page and forgets its errors, so that the next test needs no other browser. */
    public void reset(Screen screen) {
        driver.resetInputState();
        visit("about:blank");
        resize(screen);
        errors();
        errors.clear();
    }

    public void visit(String url) {
        driver.get(url);
    }

    public void visit(Path file) {
        visit(file.toUri().toString());
    }

    /** For what this class does not offer, such as tabs. */
    public RemoteWebDriver driver() {
        return driver;
    }

    /** Runs the body of a JavaScript function, which gets {@code arguments}. A promise that it returns is awaited. */
    public Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    public double number(String expression) {
        return ((Number) script("return " + expression)).doubleValue();
    }

    public WebElement find(String selector) {
        await(selector + " exists", () -> !texts(selector).isEmpty());
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each matching element, all read at one instant. */
    public List<String> texts(String selector) {
        List<?> texts = (List<?>)
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return texts.stream().map(String.class::cast).toList();
    }

    /** The text of the matching elements, a line for each. */
    public String text(String selector) {
        return String.join("\n", texts(selector));
    }

    /** Whether something matches, and all that matches is in the window, uncovered, with none of its text cut off. */
    public boolean isInView(String selector) {
        return (Boolean) script("""
                const all = [...document.querySelectorAll(arguments[0])];
                return all.length > 0 && all.every(each => {
                  const { left, right, top, bottom, width } = each.getBoundingClientRect();
                  const { clientWidth, clientHeight } = document.documentElement;
                  return width > 0 && left >= 0 && top >= 0 && right <= clientWidth + 1 && bottom <= clientHeight + 1
                    && each.scrollWidth <= each.clientWidth + 1
                    && each.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
                })""", selector);
    }

    /** Waits for a condition. If it never holds, the failure says what the page showed and logged. */
    public void await(String what, Callable<Boolean> condition) {
        long startNanos = System.nanoTime();
        try {
            while (!condition.call()) {
                if (System.nanoTime() - startNanos > PATIENCE.toNanos()) {
                    fail(
                            "gave up waiting until %s. The page logged %s, and reads:%n%s",
                            what, errors(), script("return document.body.innerText"));
                }
                Thread.sleep(POLL_MILLIS);
            }
        } catch (Exception e) {
            fail("could not tell whether " + what, e);
        }
    }

    public void awaitText(String selector, String part) {
        await(selector + " says '" + part + "'", () -> text(selector).contains(part));
    }

    /** Waits until the page has drawn what it has been told so far. */
    public void awaitFrame() {
        script("return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    /** Presses and releases each key in turn. {@link org.openqa.selenium.Keys} has those that are not letters. */
    public void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public void keyDown(CharSequence key) {
        new Actions(driver).keyDown(key).perform();
    }

    public void keyUp(CharSequence key) {
        new Actions(driver).keyUp(key).perform();
    }

    /** A place in an element, as shares of its width and height from the top left. Scrolls it into view. */
    public Spot spot(String selector, double across, double down) {
        List<?> place = (List<?>) script("""
                const [element, across, down] = arguments;
                element.scrollIntoView({ block: "nearest", inline: "nearest" });
                const { left, top, width, height } = element.getBoundingClientRect();
                return [left + across * width, top + down * height]""", find(selector), across, down);
        return new Spot(((Number) place.get(0)).intValue(), ((Number) place.get(1)).intValue());
    }

    public Spot centre(String selector) {
        return spot(selector, 0.5, 0.5);
    }

    public void click(String selector) {
        find(selector).click();
    }

    public void click(Spot spot) {
        mouseTo(spot).click().perform();
    }

    public void hover(Spot spot) {
        mouseTo(spot).perform();
    }

    public void mouseDown(Spot spot) {
        mouseTo(spot).clickAndHold().perform();
    }

    public void mouseUp() {
        new Actions(driver).release().perform();
    }

    public void drag(Spot from, Spot to) {
        mouseDown(from);
        IntStream.rangeClosed(1, GESTURE_STEPS).forEach(step -> hover(between(from, to, step)));
        mouseUp();
    }

    /** Turns the wheel. A negative distance is away from the user, which scrolls up or zooms in. */
    public void wheel(Spot spot, int pixels) {
        chromium()
                .executeCdpCommand(
                        "Input.dispatchMouseEvent",
                        Map.of("type", "mouseWheel", "x", spot.x, "y", spot.y, "deltaX", 0, "deltaY", pixels));
    }

    public void tap(String selector) {
        tap(centre(selector));
    }

    public void tap(Spot spot) {
        touchDown(spot);
        touchUp();
    }

    public void touchDown(Spot... fingers) {
        if (driver instanceof FirefoxDriver) {
            fingersDown = fingers.length;
            withFingers((finger, i) -> new Sequence(finger, 0)
                    .addAction(finger.createPointerMove(
                            Duration.ZERO, PointerInput.Origin.viewport(), fingers[i].x, fingers[i].y))
                    .addAction(finger.createPointerDown(0)));
        } else {
            touch("touchStart", fingers);
        }
    }

    public void touchUp() {
        if (driver instanceof FirefoxDriver) {
            withFingers((finger, i) -> new Sequence(finger, 0).addAction(finger.createPointerUp(0)));
        } else {
            touch("touchEnd");
        }
    }

    public void swipe(Spot from, Spot to) {
        touchDown(from);
        IntStream.rangeClosed(1, GESTURE_STEPS).forEach(step -> touch("touchMove", between(from, to, step)));
        restAndLift();
    }

    /** Moves two fingers, on either side of a spot, from one distance apart to another. */
    public void pinch(Spot middle, int fromPixels, int toPixels) {
        for (int step = 0; step <= GESTURE_STEPS; step++) {
            int half = (fromPixels + (toPixels - fromPixels) * step / GESTURE_STEPS) / 2;
            touch(
                    step == 0 ? "touchStart" : "touchMove",
                    new Spot(middle.x - half, middle.y),
                    new Spot(middle.x + half, middle.y));
        }
        restAndLift();
    }

    /** Every warning and error that the console has had, uncaught exceptions and refused loads included. Firefox tells only the exceptions. */
    public List<String> errors() {
        if (driver instanceof ChromeDriver) {
            driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                    .map(LogEntry::getMessage)
                    // It comes seconds late, often in a later test, for a dial that a page has given up.
                    .filter(message -> !message.contains("QUIC_NETWORK_IDLE_TIMEOUT"))
                    .forEach(errors::add);
        }
        return List.copyOf(errors);
    }

    public void assertNoErrors() {
        assertThat(errors()).as("the browser's console").isEmpty();
    }

    /** The window, with a pixel for each CSS pixel. */
    public BufferedImage screenshot() {
        try {
            return ImageIO.read(new ByteArrayInputStream(driver.getScreenshotAs(OutputType.BYTES)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From now on, the page's {@code painted} has the texts that were painted on a canvas since one was last wiped. */
    public void watchPaintedTexts() {
        script("""
                const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
                window.painted = [];
                Object.assign(CanvasRenderingContext2D.prototype, {
                  clearRect(...area) { window.painted = []; clearRect.apply(this, area); },
                  fillText(text, x, y, ...rest) {
                    if (this.globalAlpha > 0 && y > 0 && y < this.canvas.clientHeight) window.painted.push(text);
                    fillText.call(this, text, x, y, ...rest);
                  },
                })""");
    }

    public void awaitPainted(String text) {
        await("'" + text + "' is painted", () ->
                (Boolean) script("return window.painted.includes(arguments[0])", text));
    }

    public void saveScreenshot(Path png) throws IOException {
        Files.write(png, driver.getScreenshotAs(OutputType.BYTES));
    }

    /** How many pixels of the window have just this colour, given as {@code 0xRRGGBB}. */
    public long pixelsOf(int rgb) {
        BufferedImage image = screenshot();
        return IntStream.of(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .filter(pixel -> (pixel & 0xFFFFFF) == rgb)
                .count();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private ChromeDriver chromium() {
        return (ChromeDriver) driver;
    }

    /** One after the other, since Firefox's driver makes a single event of fingers that act together. */
    private void withFingers(BiFunction<PointerInput, Integer, Sequence> act) {
        for (int i = 0; i < fingersDown; i++) {
            driver.perform(List.of(act.apply(new PointerInput(PointerInput.Kind.TOUCH, "finger " + i), i)));
        }
    }

    private Actions mouseTo(Spot spot) {
        return new Actions(driver, Duration.ZERO).moveToLocation(spot.x, spot.y);
    }

    /** A finger that lifts while it moves starts a fling, and Chromium spends the next tap on stopping that. */
    private void restAndLift() {
        script("return new Promise((rested) => setTimeout(rested, 200))");
        touchUp();
    }

    private void touch(String type, Spot... fingers) {
        List<Map<String, Integer>> points = IntStream.range(0, fingers.length)
                .mapToObj(i -> Map.of("id", i, "x", fingers[i].x, "y", fingers[i].y))
                .toList();
        chromium().executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
    }

    private static Spot between(Spot from, Spot to, int step) {
        return new Spot(
                from.x + (to.x - from.x) * step / GESTURE_STEPS, from.y + (to.y - from.y) * step / GESTURE_STEPS);
    }

    private static File findOrSkip(String variable, String... names) {
        Stream<Path> onPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)));
        Optional<Path> found = Stream.concat(
                        Stream.ofNullable(System.getenv(variable)).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), "no " + names[0] + " on the PATH or in $" + variable + ", so no page is tested");
        return found.orElseThrow().toFile();
    }
}
