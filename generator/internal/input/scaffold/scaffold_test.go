package scaffold

import (
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/config"
)

const (
	repository   = "../../../.."
	workflowPath = ".github/workflows/pages.yml"
	// awkward means something to TOML, to YAML, to the shell and to this package's own templates.
	awkward = `it's "a" $(touch run) ` + "`touch run`" + ` \n #é: @GO@ '''`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func newSite(t *testing.T, from string) string {
	t.Helper()
	dir := t.TempDir()
	files, err := Files(from, dir)
	must(t, err)
	for _, file := range files {
		_, err := file.Create(dir)
		must(t, err)
	}
	return dir
}

func TestTheWorkflowHoldsTheURLAsText(t *testing.T) {
	for _, from := range []string{"", "null", "git@example.org:acme/annals.git", "ssh://git@example.org/annals", `C:\src\annals`, "https://example.org/@acme/annals", awkward} {
		var workflow struct{ Env map[string]any }
		must(t, yaml.Unmarshal([]byte(read(t, newSite(t, from), workflowPath)), &workflow))
		if got := workflow.Env["ANNALS_FROM"]; got != from {
			t.Errorf("ANNALS_FROM is %q, want %q", got, from)
		}
	}
}

func TestRefusedURLs(t *testing.T) {
	for from, want := range map[string]string{
		"https://example.org/s3cret\nx":          "line break",
		"https://example.org/s3cret\xff":         "hidden character",
		"https://example.org/${{ s3cret }}":      "expression",
		"--s3cret":                               "not a git URL",
		"https://me:s3cret@example.org/annals":   "login",
		"https://me:s3cret/x@example.org/annals": "login",
		"https://s3cret@example.org/annals":      "login",
		"ssh://me:s3cret@example.org/annals":     "login",
	} {
		if _, err := Files(from, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: got %v, want %q and not the URL", from, err, want)
		}
	}
}

func TestTheCommentedExamplesAreValid(t *testing.T) {
	path := filepath.Join(newSite(t, ""), "content", "providers.yaml")
	examples := regexp.MustCompile(`(?m)^( *)# (base_url:|theme:|- |  )`)
	must(t, os.WriteFile(path, []byte(examples.ReplaceAllString(read(t, path), "$1$2")), 0o644))
	cfg, err := config.Load(path)
	must(t, err)
	if len(cfg.Providers) != 4 || cfg.BaseURL == "" || len(cfg.Theme.Links) != 1 {
		t.Errorf("with its examples switched on, the configuration is %+v", cfg)
	}
}

func TestEditorsArePointedToTheSchema(t *testing.T) {
	dir := newSite(t, "")
	first, _, _ := strings.Cut(read(t, dir, "content/providers.yaml"), "\n")
	if read(t, dir, "content", strings.TrimPrefix(first, "# yaml-language-server: $schema=")) != string(config.Schema) {
		t.Errorf("%q does not lead to the schema", first)
	}
}

func TestThePinnedGoCanBuildAnnals(t *testing.T) {
	needed := regexp.MustCompile(`(?m)^go (\S+)`).FindStringSubmatch(read(t, repository, "go.mod"))[1]
	if version.Compare("go"+goVersion, "go"+needed) < 0 {
		t.Errorf("the hosts get Go %s, and go.mod needs %s", goVersion, needed)
	}
}

func TestThisRepositoryIsHostedLikeAnyOther(t *testing.T) {
	dir := newSite(t, ".")
	for _, name := range []string{"netlify.toml", workflowPath, ".ci/install-annals", ".ci/install-tofu"} {
		if read(t, repository, name) != read(t, dir, name) {
			t.Errorf("%s is not what `annals init --from .` writes; delete it, run that, and keep the new one", name)
		}
	}
}

func TestAProvidersRepositoryCanBeUncommented(t *testing.T) {
	dir := t.TempDir()
	files, err := Files("", dir)
	must(t, err)
	ListProviders(files, []Provider{{Name: "records", Ecosystem: "npm", Package: "@acme/records", Since: "1.0.0", Repository: "https://example.org/acme"}})
	path := filepath.Join(dir, "providers.yaml")
	must(t, os.WriteFile(path, []byte(strings.Replace(string(files[0].Data), "# repo:", "repo:", 1)), 0o644))
	cfg, err := config.Load(path)
	must(t, err)
	if !cfg.PublishRecords || cfg.Providers[0].Repo.URL != "https://example.org/acme.git" {
		t.Errorf("the configuration is %+v", cfg)
	}
}
