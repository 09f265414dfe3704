package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// load reads text as content/providers.yaml, beside a logo and a stylesheet.
func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Mkdir("content", 0o755); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]string{"providers.yaml": text, "logo.svg": "", "site.css": ""} {
		if err := os.WriteFile(filepath.Join("content", name), []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join("content", "providers.yaml"))
}

// mustLoad leaves out where things were written, so that results can be compared.
func mustLoad(t *testing.T, text string) *Config {
	t.Helper()
	config, err := load(t, text)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	for i := range config.Providers {
		config.Providers[i].versionsAt = place{}
	}
	return config
}

const clean = `title: Acme changelog
pack: true
base_url: https://example.org/changelog/
theme:
  logo: logo.svg
  accent: "#00aa77"
  stylesheet: site.css
  links:
    - title: About
      url: pages/about/index.html
providers:
  - name: gcp
    npm: "@pulumi/gcp"
    versions: ["3.10", ">=7.9.0 <8"]
    file_diffs: 10
  - name: "null"
    pypi: pulumi-null
    registry: https://index.example.org/simple/
    token_env: ACME_TOKEN
    prereleases: true
    last: 20
    optional: true
  - name: con
    dir: old/releases
    file_diffs: none
`

func TestLoad(t *testing.T) {
	first, _ := version.ParseRange("3.10")
	second, _ := version.ParseRange(">=7.9.0 <8")
	want := &Config{
		Path: filepath.Join("content", "providers.yaml"), Dir: "content", Title: "Acme changelog", BaseURL: "https://example.org/changelog/",
		Theme: Theme{
			Logo: filepath.Join("content", "logo.svg"), Stylesheet: filepath.Join("content", "site.css"), Accent: "#00aa77",
			Links: []Link{{"About", "pages/about/index.html"}},
		},
		Compress: true,
		Providers: []Provider{
			{Name: "gcp", Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/gcp"}, Versions: version.Selection{Ranges: []version.Range{first, second}}, FileDiffs: 10},
			{Name: "null", Package: ecosystem.Package{Ecosystem: ecosystem.PyPI, Name: "pulumi-null"}, Registry: "https://index.example.org/simple/", TokenEnv: "ACME_TOKEN",
				Versions: version.Selection{Prereleases: true}, FileDiffs: AllFileDiffs, Last: 20, Optional: true},
			{Name: "con", Dir: filepath.Join("content", "old", "releases")},
		},
	}
	if got := mustLoad(t, clean); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := mustLoad(t, clean)
	for name, text := range map[string]string{
		"mark and CRLF":     "\ufeff" + edit("\n", "\r\n"),
		"UTF-16":            "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"document markers":  "---\n" + clean + "---\n",
		"bare scalars":      edit(`"3.10"`, "3.10", `"null"`, "null"),
		"other words":       edit("prereleases: true", "prereleases: yes", "optional: true", `optional: "On"`, "none", "0", "20", `"20"`),
		"other spellings":   edit("pulumi-null", "Pulumi_.Null", "#00aa77", "#0A7", "old/", `.\old\`, "changelog/", "changelog", "simple/", "simple"),
		"rooted link":       edit("pages/about/index.html", "/pages/about/"),
		"tabs after values": edit("\n", "\t\n\t\n"),
		"harmless tabs":     edit("providers:\n", "providers:\t# @a > b\n\t\n\t# note\n", "- name: con", "-\tname:\tcon\t"),
		"block of text":     "x-note: |\n  @all\n  >8\n" + edit("title: Acme changelog", "title: >-\n  Acme\n  changelog"),
		"empty values":      edit("    file_diffs: 10\n", "    file_diffs: 10\n    last:\n    pypi: ~\n"),
		"anchors": "x-a: &a {optional: true, last: 5}\nx-b: &b {optional: false, prereleases: &yes true}\n" +
			edit("    prereleases: true\n", "", "    optional: true\n", "    <<: [*a, *b]\n    x-why: *yes\n"),
	} {
		if got := mustLoad(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// checkErrors wants one line for each of wants, which gives its place, " … " and a phrase of it.
func checkErrors(t *testing.T, text string, wants ...string) {
	t.Helper()
	_, err := load(t, text)
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Errorf("got %v for\n%s", err, text)
		return
	}
	lines := strings.Split(err.Error(), "\n")
	for i, want := range wants {
		at, phrase, _ := strings.Cut(want, " … ")
		if len(lines) != len(wants) || !strings.Contains(lines[i], "providers.yaml:"+at+": ") || !strings.Contains(lines[i], phrase) {
			t.Errorf("want %q, got\n%v", want, err)
		}
	}
}

func TestAllErrorsComeAtOnce(t *testing.T) {
	checkErrors(t, `theme:
  accent: #0a7
providers:
  - name: gcp
    npm: a
    versions: >8 # the newest
  - name: gcp
    pypi: pulumi-gcp
    version: 7.x
    last: many
`,
		`2:11 … in quotes: "#0a7"`, `6:15 … in quotes: ">8"`, `7:11 … already used on line 4`,
		`9:5 … did you mean "versions"?`, `10:11 … not a number`)
}

func TestTitleOfTwoLines(t *testing.T) {
	if got := mustLoad(t, "title: Changes in\n  @acme/cloud\nproviders: [{name: a, npm: a}]").Title; got != "Changes in @acme/cloud" {
		t.Errorf("got %q", got)
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	_, err := load(t, "title: \xc6\xf3\xf0\xed\xe0\xeb\nproviders: [{name: a, npm: a}]") // Журнал in CP1251
	if err == nil || !strings.Contains(err.Error(), "providers.yaml: line 1 is not valid UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestProviderErrors(t *testing.T) {
	for line, want := range map[string]string{
		`versions: >=1.0,<2 # new`:         `4:15 … in quotes: ">=1.0,<2"`,
		"versions: > 8":                    `4:15 … in quotes: "> 8"`,
		"versions:\n      - >=8":           `5:9 … in quotes: ">=8"`,
		"last: 1\n  - npm: @pulumi/gcp":    `5:10 … in quotes: "@pulumi/gcp"`,
		"last: 1\n\toptional: true":        "5:1 … a tab",
		"last: '1'\n  \toptional: true":    "5:3 … a tab",
		"versions: >8":                     `4:15 … in quotes: ">8"`,
		"versions: !=8.1":                  `4:15 … in quotes: "!=8.1"`,
		"versions: *":                      `4:15 … in quotes: "*"`,
		"versions: [7.x, >=8]":             `4:21 … in quotes: ">=8"`,
		"versions: [7.x, seven]":           "4:21 … not a version range",
		"versions: []":                     "4:15 … is empty",
		"versions: latest":                 "4:15 … last: 10",
		"versions: {from: 1}":              "4:15 … single value",
		"versions: “7.x”":                  "4:15 … typographic quotes",
		"versions: !env V":                 "4:15 … a tag",
		"versions: *missing":               "4:5 … define the anchor",
		`versions: "7.x`:                   "4:5 … close the quote",
		"last: 1\n    dir: a\x01":          "5:5 … invisible character",
		"versions: a: b":                   "4:5 … quote a value",
		"last:5\n    optional: true":       "4:5 … a space after the colon",
		"last:\u00a05":                     "4:5 … no-break space",
		"last: 1\n```":                     "5:1 … code fence",
		"last: 0":                          "4:11 … from 1 up",
		"file_diffs: -1":                   "4:17 … all, none or a number",
		"optional: maybe":                  "4:15 … true or false",
		"pypi: b":                          "4:11 … both npm and pypi",
		"name: b":                          "4:5 … already set on line 2",
		"token_env: T":                     "4:16 … without registry",
		"registry: npm.example.org":        "4:15 … not an http or https URL",
		"file-diffs: 1":                    `4:5 … did you mean "file_diffs"?`,
		"title: A":                         "4:5 … top level",
		"\"\\e[2J\": 1":                    `4:5 … unknown key "\x1b[2J"`,
		"<<: 1":                            `4:9 … "key: value" lines`,
		"last: 1\n   optional: true":       "2:3 … further down the block that starts here (did not find expected '-' indicator); indent the line",
		"last: 1\n---\nproviders: []":      "5:1 … second YAML document",
		"last: 1\n  - npm: b":              "5:5 … has no name",
		"last: 1\n  - name: b":             "5:5 … has no source",
		"last: 1\n  - {nmae: b, npm: b}":   `5:6 … did you mean "name"?`,
		"last: 1\n  - {name: B_c, npm: b}": `5:12 … as in "b-c"`,
	} {
		checkErrors(t, "providers:\n  - name: a\n    npm: a\n    "+line+"\n", want)
	}
	for entry, want := range map[string]string{
		"name: search, npm: a":                        "1:20 … the site itself uses",
		"name: cname, npm: a":                         "1:20 … the site itself uses",
		"name: a, npm: -g":                            "1:28 … not an npm package",
		"name: a, npm: a@1.0":                         "1:28 … holds a version",
		"name: a, pypi: a==1.0":                       "1:29 … holds a version",
		`name: a, dir: "old\new"`:                     "1:28 … control character",
		`name: a, dir: "C:\Users"`:                    "1:1 … Windows path",
		"name: a, dir: a, registry: 'http://a.test/'": "1:41 … a folder has no registry",
	} {
		checkErrors(t, "providers: [{"+entry+"}]", want)
	}
}

func TestSiteErrors(t *testing.T) {
	for line, want := range map[string]string{
		"base_url: https://a.test/?a":         "1:11 … query or fragment",
		"title:\u00a0A":                       "1:1 … no-break space",
		"title: > A":                          "1:1 … in quotes",
		`title: "A`:                           "1:1 … close the quote",
		"theme: dark":                         "1:8 … the keys are logo",
		"theme: {accent: red}":                "1:17 … not a colour",
		"theme: {accent: #0a7}":               "1:17 … in quotes",
		"theme: {logo: missing.png}":          "1:15 … no file",
		"theme: {stylesheet: providers.yaml}": "1:21 … ends in .css",
		"theme: {links: [{title: A}]}":        "1:17 … incomplete",
		"theme: {links: [{title: A, url: 'javascript:f()'}]}": "1:33 … not a link",
		"theme: {links: [{title: A, url: //a.test}]}":         "1:33 … not a link",
		"theme: {links: [{title: A, url: a/../..}]}":          "1:33 … not a link",
	} {
		checkErrors(t, line+"\nproviders: [{name: a, npm: a}]", want)
	}
	checkErrors(t, "# nothing\n", "1:1 … is empty")
	checkErrors(t, "title: A\n", "1:1 … no providers")
	checkErrors(t, "providers:\n  gcp: {npm: a}\n", "2:3 … must be a list")
}

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://a.test/b?c#d": "https://a.test/b?c#d", "mailto:a@a.test": "mailto:a@a.test", "/": "index.html",
		"./gcp/latest/#top": "gcp/latest/index.html#top", "/javascript:f()": "./javascript:f%28%29",
	} {
		if got, err := parseLink(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestErrorsHideCredentials(t *testing.T) {
	for _, url := range []string{
		"https://me:hunter2@a.test/?a", "ftp://hunter2@a.test", "me:hunter2@a.test", "hunter2@npm.test/", "a.test/?key=hunter2",
		"https://me:hunter2/x@a.test",
		"https://me:12/hunter2@a.test", "https://me:a@hunter2 b@a.test/%zz", "https://a.test/?token=hunter2",
		"https://me:hunter2" + strings.Repeat("x", 300) + "@a.test:port",
	} {
		if _, err := ParseBaseURL(url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("base URL %s: got %v", url, err)
		}
		for _, key := range []string{"name", "npm", "pypi", "registry", "token_env", "versions", "last", "optional", url} {
			if _, err := load(t, fmt.Sprintf("providers: [{%q: %q}]", key, url)); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: got %v", key, err)
			}
		}
	}
	const registry = "https://me:hunter%2F2@a.test/npm/"
	if got := mustLoad(t, "providers: [{name: a, npm: a, registry: '"+registry+"'}]").Providers[0].Registry; got != registry {
		t.Errorf("a registry keeps its credentials: got %s", got)
	}
}

func TestLimits(t *testing.T) {
	bomb := "x-0: &n0 [a, a]\n"
	for i := range 80 {
		bomb += fmt.Sprintf("x-%d: &n%[1]d [*n%d, *n%[2]d]\n", i+1, i)
	}
	checkErrors(t, bomb, "1:1 … more than 100000 values")
	checkErrors(t, "providers: [&a {<<: *a}]", "1:1 … more than 100000 values")
	if _, err := load(t, clean+strings.Repeat("#", maxBytes)); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("a large file: got %v", err)
	}
	_, err := Load("missing.yaml")
	if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), "missing.yaml: no such file; run `annals init`") {
		t.Errorf("no file: got %v", err)
	}
}

func TestNoMatch(t *testing.T) {
	many := "6.0.0 8.0.0 8.1.0"
	for minor := range 20 {
		many += fmt.Sprintf(" 7.%d.0", 2*minor+1)
	}
	config, err := parse("p.yaml", "providers:\n  - name: a\n    npm: a\n    versions: 7.10\n")
	if err != nil {
		t.Fatal(err)
	}
	for texts, want := range map[string]string{
		"":             "its source lists none at all, so check the package's name or the folder",
		"7.11.0 7.9.0": "choose from 7.9.0, 7.11.0",
		"7.10.0a1":     `only prereleases do, so add "prereleases: true" or choose from 7.10.0a1`,
		many:           "choose from 6.0.0, 7.1.0 to 7.39.0 (20 versions), 8.0.0, 8.1.0; the nearest are 7.7.0, 7.9.0, 7.11.0, 7.13.0",
	} {
		var existing []version.Version
		for _, text := range strings.Fields(texts) {
			v, _ := version.Parse(text)
			existing = append(existing, v)
		}
		got, ok := errors.AsType[*Error](config.Providers[0].NoMatch(existing))
		if !ok || got.Error() != `p.yaml:4:15: no version of a matches "7.10"; `+want {
			t.Errorf("got %v", got)
		}
	}
}

var errorLine = regexp.MustCompile(`^p\.yaml(:[1-9]\d*:[1-9]\d*)?: [^\x00-\x1f]+; [^\x00-\x1f]+$`)

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("x-a: &a {last: 1}\nproviders:\n\t- {name: a, npm: @a/b, <<: [*a]}\n  - name: 'b'\n    dir: |\n      c\n    versions: >8\n")
	f.Fuzz(func(t *testing.T, text string) {
		config, err := parse("p.yaml", strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\r", "\n"))
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				if !errorLine.MatchString(line) {
					t.Fatalf("%q is not place, problem and remedy", line)
				}
			}
			return
		}
		for _, p := range config.Providers {
			if sources := min(len(p.Package.Name), 1) + min(len(p.Dir), 1); sources != 1 || !namePattern.MatchString(p.Name) {
				t.Fatalf("accepted %+v", p)
			}
		}
	})
}
