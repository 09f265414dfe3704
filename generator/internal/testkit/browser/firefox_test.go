//go:build real

package browser

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Firefox does not speak chromedp's protocol, so its journeys are in assets/firefox/, and Puppeteer drives it.
func TestInFirefox(t *testing.T) {
	t.Parallel()
	firefox, err := findBrowser("ANNALS_FIREFOX", "firefox-esr", "firefox")
	need(t, err)
	tool(t, "puppeteer-core")
	s := docker(t)
	diff, err := generator.Diff(t.Context(), generator.DiffOptions{Old: s.release(t, "docker", "3.6.1"), New: s.release(t, "docker", "4.2.4")})
	must(t, err)
	breaks := 0
	for _, section := range phrase.Sections(diff.Report.Changes) {
		if section.Severity == record.Breaking {
			breaks += section.Count
		}
	}
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	settings := object{
		"firefox": firefox, "proxyPort": proxy.Listener.Addr().(*net.TCPAddr).Port, "roots": []string{s.file, s.served},
		"breaks": breaks, "patienceMS": patience.Milliseconds(),
		"stack": write(t, filepath.Join(t.TempDir(), "stack.json"), stackOf(
			object{"type": "pulumi:providers:docker", "inputs": object{"version": "4.4.5"}},
			object{"type": "docker:index/container:Container", "inputs": object{"image": "nginx"}},
		)),
	}

	source, err := os.ReadFile(filepath.Join(assetsDir, "firefox", "journeys.ts"))
	must(t, err)
	script := esbuild.Transform(string(source), esbuild.TransformOptions{Loader: esbuild.LoaderTS})
	if len(script.Errors) > 0 {
		t.Fatal(script.Errors[0].Text)
	}
	node := exec.CommandContext(t.Context(), "node", "--input-type=module")
	node.Dir, node.Stdin = assetsDir, strings.NewReader(string(script.Code)+"await run("+toJSON(settings)+");")
	if output, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
