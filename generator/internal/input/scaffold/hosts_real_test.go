//go:build real

package scaffold

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

const (
	netlifyConfig = "@netlify/config@24.6.0" // later ones need Node.js 22
	actionlint    = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.12"

	// failingProvider is added to the end of providers.yaml.
	failingProvider = "  - {name: gone, dir: ./gone}\n  - {name: tls, npm: \"@pulumi/tls\", last: 1}\n"
)

// TestRealHosts runs the commands in a new site's files as each host would: in a fresh clone for every build, with
// only the host's cache carried over. It stands in for the hosts, and so shows nothing about them.
func TestRealHosts(t *testing.T) {
	from := filepath.Join(t.TempDir(), awkward)
	run(t, ".", "git", "init", "--quiet", "--bare", from)
	git := []string{"git", "--git-dir", from, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.org"}
	run(t, repository, append(git, "add", ".")...)
	run(t, repository, append(git, "commit", "--quiet", "--message", "The code under test")...)
	t.Run("Netlify", func(t *testing.T) { testNetlify(t, newHost(t, from)) })
	t.Run("Pages", func(t *testing.T) { testPages(t, newHost(t, from)) })
}

func testNetlify(t *testing.T, h *host) {
	first := h.netlify("production", 0)
	h.wantPage(first, h.live.URL+"/")
	h.wantDownloads(true)
	if got := readNetlify(t, first); len(got.Headers) != 2 || len(got.Redirects) != 2 || !got.Redirects[0].Force {
		t.Errorf("Netlify reads _headers as %+v and _redirects as %+v", got.Headers, got.Redirects)
	}
	h.wantPage(h.netlify("deploy-preview", 0), "https://preview.example.org/")
	h.wantDownloads(false)

	// With the records committed, losing the cache's loses nothing.
	must(t, os.Mkdir(filepath.Join(h.site, ".annals"), 0o755))
	must(t, os.Rename(filepath.Join(h.cache, "annals/store/records"), filepath.Join(h.site, ".annals/records")))
	must(t, os.RemoveAll(filepath.Join(h.cache, "annals/store")))
	h.push("")
	h.wantPage(h.netlify("production", 0), h.live.URL+"/")
	h.wantDownloads(false)

	testLostCache(t, h)

	h.push(failingProvider)
	read(t, h.netlify("production", 0), "dist/tls/latest/index.html")
	h.push("misspelt: true\n")
	h.netlify("production", 2)
}

// testLostCache archives a provider, and then takes away both its source and the store.
func testLostCache(t *testing.T, h *host) {
	schemas := t.TempDir()
	for _, version := range []string{"1.0.0", "1.1.0"} {
		sitetest.Write(t, filepath.Join(schemas, "acme-"+version+".json"), sdktest.Schema(t, "resources: {acme:index:Crate: {}}", version))
	}
	h.push("  - {name: acme, dir: " + schemas + "}\n")
	before := sitetest.Read(t, filepath.Join(h.netlify("production", 0), "dist"))
	must(t, errors.Join(os.RemoveAll(schemas), os.Mkdir(schemas, 0o755), os.RemoveAll(filepath.Join(h.cache, "annals/store"))))

	working := *h.handler.Load()
	h.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	if _, err := os.Stat(filepath.Join(h.netlify("production", 1), "dist")); err == nil {
		t.Error("a site was built though its records could not be restored")
	}
	h.serve(working)
	after := sitetest.Read(t, filepath.Join(h.netlify("production", 0), "dist"))
	if names := sitetest.Differences(before, after); len(names) > 0 || after["acme/1.0.0/index.html"] == "" {
		t.Errorf("after a restore, these differ: %v", names)
	}
}

func testPages(t *testing.T, h *host) {
	commits := func() string { return run(t, h.origin, "git", "rev-list", "--count", "main") }
	clone, failed, finished := h.pages()
	h.wantPage(clone, "https://example.org/changelog/")
	h.wantDownloads(true)
	if _, err := os.Stat(filepath.Join(clone, "dist/records")); err == nil {
		t.Error("the site has a copy of the committed records")
	}
	_, failedAgain, finishedAgain := h.pages()
	h.wantDownloads(false)
	if failed || failedAgain || !finished || !finishedAgain || commits() != "2" {
		t.Errorf("failed %v, %v; finished %v, %v; %s commits, want the site's and one of records", failed, failedAgain, finished, finishedAgain, commits())
	}
	for name := range strings.Lines(run(t, h.origin, "git", "diff", "--name-only", "main~", "main")) {
		if !strings.HasPrefix(name, ".annals/records/") {
			t.Errorf("the workflow committed %s", name)
		}
	}

	h.push(failingProvider)
	if _, failed, finished = h.pages(); !failed || !finished {
		t.Errorf("with a failing provider: failed %v, finished %v; want both", failed, finished)
	}
	run(t, h.origin, "git", "cat-file", "-e", "main:.annals/records/providers/tls/releases")
	h.push("misspelt: true\n")
	if _, failed, finished = h.pages(); !failed || finished {
		t.Errorf("with a wrong configuration: failed %v, finished %v", failed, finished)
	}
}

func TestRealActionlint(t *testing.T) {
	workflows, err := filepath.Glob(filepath.Join(repository, ".github/workflows/*"))
	must(t, err)
	documented := func(page, opening string) string {
		block := regexp.MustCompile("(?s)```yaml\n(" + opening + ".*?)```").FindStringSubmatch(read(t, repository, page))
		if block == nil {
			t.Fatalf("%s has no YAML that opens with %q", page, opening)
		}
		return block[1]
	}
	add := func(workflow string) {
		file := filepath.Join(t.TempDir(), "documented.yml")
		must(t, os.WriteFile(file, []byte(workflow), 0o644))
		workflows = append(workflows, file)
	}
	for _, page := range []string{"docs/hosting.md", "docs/pull-requests.md"} {
		add(documented(page, "name: "))
	}
	forPulumi := documented("docs/pull-requests.md", "name: ")
	step := regexp.MustCompile(`(?m)^      - name: Check\n(?:        .*\n)+`).FindString(forPulumi)
	if step == "" {
		t.Fatal("the workflow for pull requests has no step Check")
	}
	add(strings.Replace(forPulumi, step, documented("docs/pull-requests.md", "      - uses: actions/checkout"), 1))
	linter := []string{"actionlint"}
	if _, err := exec.LookPath(linter[0]); err != nil {
		linter = []string{"go", "run", actionlint}
	}
	run(t, ".", slices.Concat(linter, workflows, []string{filepath.Join(newSite(t, awkward), workflowPath)})...)
}

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

// host holds a site's repository, and what outlives a build.
type host struct {
	t                   *testing.T
	site, origin, cache string
	calls               string // a log of the calls to npm and go
	env                 []string
	live                *httptest.Server // the production site
	handler             atomic.Pointer[http.Handler]
}

func (h *host) serve(handler http.Handler) { h.handler.Store(&handler) }

func newHost(t *testing.T, from string) *host {
	shims := t.TempDir()
	h := &host{t: t, site: newSite(t, from), origin: t.TempDir(), cache: t.TempDir(), calls: filepath.Join(shims, "calls")}
	h.serve(http.NotFoundHandler())
	h.live = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*h.handler.Load()).ServeHTTP(w, r) }))
	t.Cleanup(h.live.Close)
	for _, tool := range []string{"npm", "go"} {
		shim := "#!/bin/sh\necho \"" + tool + " $*\" >>\"$CALLS\"\nPATH=${PATH#*:} exec " + tool + " \"$@\"\n"
		must(t, os.WriteFile(filepath.Join(shims, tool), []byte(shim), 0o755))
	}
	h.env = append(os.Environ(), "PATH="+shims+":"+os.Getenv("PATH"), "CALLS="+h.calls, "GOMODCACHE="+run(t, ".", "go", "env", "GOMODCACHE"))
	run(t, h.origin, "git", "init", "--quiet", "--bare", "--initial-branch=main")
	run(t, h.site, "git", "init", "--quiet", "--initial-branch=main")
	run(t, h.site, "git", "config", "user.name", "test")
	run(t, h.site, "git", "config", "user.email", "test@example.org")
	run(t, h.site, "git", "add", ".")
	run(t, h.site, "git", "commit", "--quiet", "--message", "Start")
	run(t, h.site, "git", "push", "--quiet", h.origin, "main")
	return h
}

// push commits the site, with more text at the end of its providers.yaml.
func (h *host) push(more string) {
	path := filepath.Join(h.site, "content/providers.yaml")
	run(h.t, h.site, "git", "pull", "--quiet", "--ff-only", h.origin, "main")
	must(h.t, os.WriteFile(path, []byte(read(h.t, path)+more), 0o644))
	run(h.t, h.site, "git", "add", ".")
	run(h.t, h.site, "git", "commit", "--quiet", "--message", "Edit")
	run(h.t, h.site, "git", "push", "--quiet", h.origin, "main")
}

func (h *host) clone() string {
	dir := h.t.TempDir()
	run(h.t, dir, "git", "clone", "--quiet", "--no-local", "--depth", "1", h.origin, ".")
	must(h.t, os.WriteFile(h.calls, nil, 0o644))
	return dir
}

// bash runs a host's script and returns its exit status.
func (h *host) bash(dir, script string, env ...map[string]string) int {
	cmd := exec.Command("bash", "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, slices.Clone(h.env)
	for _, variables := range env {
		for name, value := range variables {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	output, err := cmd.CombinedOutput()
	h.t.Logf("%s", output)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	must(h.t, err)
	return 0
}

func (h *host) wantDownloads(want bool) {
	h.t.Helper()
	calls := read(h.t, h.calls)
	if strings.Contains(calls, "npm pack") != want || strings.Contains(calls, "go build") != want {
		h.t.Errorf("downloads wanted: %v; the build ran:\n%s", want, calls)
	}
}

func (h *host) wantPage(clone, base string) {
	h.t.Helper()
	if !strings.Contains(read(h.t, clone, "dist/random/index.html"), `href="`+base+`random/index.html"`) {
		h.t.Errorf("the provider's page does not give its address under %s", base)
	}
	if _, err := os.Stat(filepath.Join(clone, "run")); err == nil {
		h.t.Error("a shell ran part of the URL")
	}
}

type netlifySettings struct {
	Build struct {
		Command     string
		Environment map[string]string
	}
	Headers   []struct{ For string }
	Redirects []struct{ Force bool }
}

// readNetlify has Netlify's own parser read netlify.toml, and dist/_headers and dist/_redirects if they are there.
func readNetlify(t *testing.T, dir string) netlifySettings {
	var parsed struct{ Config netlifySettings }
	must(t, json.Unmarshal([]byte(run(t, dir, "npm", "exec", "--yes", "--ignore-scripts", "--prefer-offline", "--package", netlifyConfig, "--",
		"netlify-config", "--offline", "--cwd", ".", "--repositoryRoot", ".")), &parsed))
	return parsed.Config
}

func (h *host) netlify(context string, wantStatus int) (clone string) {
	h.t.Helper()
	clone = h.clone()
	build := readNetlify(h.t, clone).Build
	status := h.bash(clone, build.Command, build.Environment, map[string]string{
		"NETLIFY_CACHE_DIR": h.cache, "CONTEXT": context, "URL": h.live.URL, "DEPLOY_PRIME_URL": "https://preview.example.org",
	})
	if status != wantStatus {
		h.t.Fatalf("the build's status is %d, want %d", status, wantStatus)
	}
	if status == 0 && context == "production" {
		h.serve(http.FileServer(http.Dir(filepath.Join(clone, "dist"))))
	}
	return clone
}

type step struct {
	If, Uses, Run string
	Env, With     map[string]string
}

// pages runs the workflow's build job. Of its actions, only the cache is imitated.
func (h *host) pages() (clone string, failed, finished bool) {
	clone = h.clone()
	var workflow struct {
		Env  map[string]string
		Jobs struct{ Build struct{ Steps []step } }
	}
	must(h.t, yaml.Unmarshal([]byte(read(h.t, clone, workflowPath)), &workflow))
	outputs := filepath.Join(h.t.TempDir(), "outputs")
	must(h.t, os.WriteFile(outputs, nil, 0o644))
	runner := map[string]string{"GITHUB_OUTPUT": outputs, "GITHUB_REF": "refs/heads/main"}
	for _, s := range workflow.Jobs.Build.Steps {
		for name, value := range s.Env {
			s.Env[name] = strings.ReplaceAll(value, "${{ steps.pages.outputs.base_url }}", "https://example.org/changelog")
		}
		switch {
		case failed && !strings.Contains(s.If, "!cancelled()"):
		case strings.HasPrefix(s.Uses, "actions/cache/restore"):
			h.move(s.With["path"], h.cache, clone)
		case strings.HasPrefix(s.Uses, "actions/cache/save"):
			h.move(s.With["path"], clone, h.cache)
		case s.Run != "":
			failed = h.bash(clone, s.Run, workflow.Env, s.Env, runner) != 0 || failed
		}
	}
	return clone, failed, read(h.t, outputs) == "finished=true\n"
}

func (h *host) move(paths, from, to string) {
	for path := range strings.FieldsSeq(strings.ReplaceAll(paths, "${{ env.SITE }}", ".")) {
		must(h.t, os.MkdirAll(filepath.Dir(filepath.Join(to, path)), 0o755))
		if err := os.Rename(filepath.Join(from, path), filepath.Join(to, path)); !errors.Is(err, os.ErrNotExist) {
			must(h.t, err)
		}
	}
}

func TestRealTofuIsInstalledOnlyWhereNeeded(t *testing.T) {
	site, releases, tools := newSite(t, ""), t.TempDir(), t.TempDir()
	for _, tool := range []string{"bash", "grep", "uname", "mktemp", "rm", "curl", "sha256sum", "mkdir", "tar", "gzip"} {
		path, err := exec.LookPath(tool)
		must(t, errors.Join(err, os.Symlink(path, filepath.Join(tools, tool))))
	}
	archive := "tofu_1.11.5_linux_" + runtime.GOARCH + ".tar.gz"
	sitetest.Write(t, filepath.Join(releases, "v1.11.5", "tofu"), "a stand-in")
	run(t, filepath.Join(releases, "v1.11.5"), "bash", "-c", `tar -czf "$0" tofu && sha256sum "$0" >tofu_1.11.5_SHA256SUMS`, archive)
	installs := func() bool {
		run(t, site, "env", "PATH="+tools, "TOFU_FROM=file://"+releases, "bash", ".ci/install-tofu", "tool")
		_, err := os.Stat(filepath.Join(site, "tool", "tofu"))
		return err == nil
	}
	if installs() {
		t.Error("it is installed for an entry that is commented out")
	}
	sitetest.Write(t, filepath.Join(site, configPath), "providers: [{name: tls, terraform: hashicorp/tls}]")
	if !installs() {
		t.Error("it is not installed")
	}
}
