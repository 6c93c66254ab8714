package stagcc.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import stagcc.testing.Stagcc;
import stagcc.testing.Tools;

/** Loads the explorer in headless Chromium, and uses it by mouse and by keyboard. */
final class ExplorerTest {
  private static final String PROGRAM =
      """
      const char *hostile(void) { return "</script><img src=x onerror=alert(1)>"; }
      int total(const int *values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++)
          sum += values[i] * 3;
        return sum;
      }
      """;

  /** Runs after the page's own script, and leaves what it saw in the title. */
  private static final String VISITOR =
      """
      <script>
      const all = selector => [...document.querySelectorAll(selector)];
      const key = (selector, key) => all(selector)[0].dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
      const pass = () => all('#gimple .passes [aria-pressed=true]')[0].textContent;
      const seen = [all('img').length, all('#source .line')[0].textContent.includes('<img src=x'), all('#function option').length];
      key('body', 'n');
      all('#source .line')[4].click();
      seen.push(all('section').filter(pane => pane.querySelector('.lit')).length);
      all('#assembly .line').findLast(line => line.dataset.place === '4').click();
      seen.push(all('#source .lit')[0].textContent.trim().slice(0, 3), all('#assembly .lit')[0].dataset.margin.length > 1);
      key('#source .lines', 'ArrowDown');
      seen.push(all('#source .lit')[0].dataset.place, pass());
      while (pass() !== 'ssa' && seen.length < 99) key('#gimple .lines', 'ArrowRight');
      seen.push(pass(), all('#gimple .removed').length > 0, all('#gimple .about')[0].textContent.includes('SSA'), all('#gimple .idle').length > 0);
      key('#gimple .lines', 'g');
      seen.push(all('#gimple .block').length > 2, all('#gimple path.back').length);
      document.title = seen.join(' ');
      </script>
      """;

  @TempDir private Path directory;

  @Test
  void linksItsPanesAndStepsThroughPasses() throws IOException {
    Stagcc.run(directory, "-O1", "-c", "-fdump-html", Stagcc.save(directory, "a.c", PROGRAM))
        .succeeded();
    String page = Files.readString(directory.resolve("a.c.html"));
    assertThat(page).doesNotContain("http://", "https://");
    Stagcc.save(directory, "visited.html", page.replace("</body>", VISITOR + "</body>"));
    List<String> browser =
        new ArrayList<>(
            List.of(
                Tools.require("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=profile",
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      browser.add("--no-sandbox");
    }
    browser.add(directory.resolve("visited.html").toUri().toString());
    String dom = Tools.run(directory, Map.of(), browser).succeeded();
    assertThat(dom.substring(0, dom.indexOf("</title>")))
        .endsWith("<title>0 true 2 7 for true 5 gimple ssa true true true true 1");
  }
}
