//go:build real

package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// tool returns a file of one of the packages that assets/package.json pins, installing them if need be.
func tool(t *testing.T, file string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(assetsDir, "node_modules", file))
	must(t, err)
	if _, err := os.Stat(path); err != nil {
		install := exec.Command("npm", "ci", "--no-audit", "--no-fund")
		install.Dir = assetsDir
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm ci in assets/: %v\n%s", err, output)
		}
	}
	return path
}

func sideBySide(b *tab) {
	b.click(".split")
	b.holds(`one(".file tr").cells.length === 4`)
}

// audited runs a check on each kind of page, invented and real. Side by side is last, because the site remembers it.
func audited(t *testing.T, check func(*testing.T, *site, []view)) {
	t.Run("invented", func(t *testing.T) {
		check(t, invented(t), append(inventedViews(), view{"acme/2.0.0/files/index.html", sideBySide}))
	})
	t.Run("docker", func(t *testing.T) {
		views := viewsOf("docker", "4.6.2", "4.11.2", "resources/index/network/index.html", "docker:index/container:Container", "ipam")
		check(t, docker(t), append(views, view{"docker/4.11.2/files/index.html", sideBySide}))
	})
}

// violations is an expression for axe-core's grave findings. Preloading would fetch the stylesheet, for rules on media.
const violations = `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations
	.filter(({impact}) => impact === "serious" || impact === "critical")
	.map(({id, nodes}) => id + ", " + nodes.length + " times, first " + nodes[0].html + ": " + nodes[0].failureSummary))`

func TestAccessibility(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(tool(t, "axe-core/axe.min.js"))
	must(t, err)
	audited(t, func(t *testing.T, s *site, views []view) {
		b := newTab(t, s.served)
		for _, v := range views {
			v.show(b)
			b.do(chromedp.Evaluate[chromedp.Void](string(axe)))
			for _, scheme := range []string{"light", "dark"} {
				b.prefer(scheme)
				for _, violation := range eval[[]string](b, violations) {
					t.Errorf("%s, %s: %s", v.address, scheme, violation)
				}
			}
		}
	})
}

// The one rule that assets/.htmlvalidate.json relaxes is valid-id: anchors hold tokens, paths and versions.
func TestPagesAreValidHTML(t *testing.T) {
	t.Parallel()
	audited(t, func(t *testing.T, s *site, views []view) {
		args := []string{tool(t, "html-validate/bin/html-validate.mjs"), "--formatter", "text", "--config", filepath.Join(assetsDir, ".htmlvalidate.json")}
		pages, err := filepath.Glob(filepath.Join(s.dir, "dist", "*", "latest", "index.html"))
		must(t, err)
		for _, v := range views {
			name, _, _ := strings.Cut(v.address, ".html")
			pages = append(pages, filepath.Join(s.dir, "dist", name+".html"))
		}
		if output, err := exec.Command("node", append(args, pages...)...).CombinedOutput(); err != nil {
			t.Errorf("html-validate: %v\n%.6000s", err, output)
		}
	})
}
