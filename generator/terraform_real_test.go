//go:build real

package generator_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

const tofuPlatform = runtime.GOOS + "_" + runtime.GOARCH

// tofuWorld is the real OpenTofu, the invented provider, and a server on loopback that is both a registry and a mirror.
type tofuWorld struct {
	t          *testing.T
	programs   string // the folder of the invented provider, and of the program that signs
	host, url  string
	files      map[string][]byte // by the path that serves them
	inRegistry map[string][]any  // each provider's versions
	inMirror   map[string]map[string]any
}

func newTofuWorld(t *testing.T) *tofuWorld {
	w := &tofuWorld{t: t, programs: t.TempDir(), files: map[string][]byte{}, inRegistry: map[string][]any{}, inMirror: map[string]map[string]any{}}
	w.run("testdata/provider", "go", "build", "-o", w.programs+"/", "./...")
	t.Setenv("PATH", filepath.Join(realpkg.Conda(t, "opentofu", "1.11.5"), "bin")+":"+os.Getenv("PATH"))
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		data, found := w.files[r.URL.Path]
		switch {
		case strings.HasPrefix(r.URL.Path, "/mirror/") && !strings.HasSuffix(r.URL.Path, ".zip") && r.Header.Get("Authorization") != "Bearer s3cret":
			out.WriteHeader(http.StatusUnauthorized)
		case !found:
			out.WriteHeader(http.StatusNotFound)
		default:
			out.Header().Set("Content-Type", "application/json")
			_, _ = out.Write(data)
		}
	}))
	t.Cleanup(server.Close)
	w.url, w.host = server.URL, strings.TrimPrefix(server.URL, "https://")
	w.put("/.well-known/terraform.json", map[string]any{"providers.v1": "/v1/"})

	certificate, usual := filepath.Join(t.TempDir(), "server.pem"), http.DefaultTransport
	sitetest.Write(t, certificate, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	t.Setenv("SSL_CERT_FILE", certificate)
	t.Setenv("TF_CLI_CONFIG_FILE", os.DevNull)
	t.Setenv("MIRROR_TOKEN", "s3cret")
	http.DefaultTransport = server.Client().Transport
	t.Cleanup(func() { http.DefaultTransport = usual })
	return w
}

func (w *tofuWorld) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *tofuWorld) run(dir string, args ...string) string {
	w.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(output)
}

func (w *tofuWorld) put(path string, value any) {
	data, err := json.Marshal(value)
	w.check(err)
	w.files[path] = data
}

// publish offers a program as a release: in the registry as acme/NAME, and in the mirror as example.org/acme/NAME.
func (w *tofuWorld) publish(name, version, program string) {
	type object = map[string]any
	var zipped bytes.Buffer
	archive, header := zip.NewWriter(&zipped), &zip.FileHeader{Name: "terraform-provider-" + name + "_v" + version}
	header.SetMode(0o755)
	entry, err := archive.CreateHeader(header)
	w.check(err)
	file, err := os.Open(program)
	w.check(err)
	defer file.Close()
	_, err = io.Copy(entry, file)
	w.check(err)
	w.check(archive.Close())

	zipName := fmt.Sprintf("terraform-provider-%s_%s_%s.zip", name, version, tofuPlatform)
	sum, sums := fmt.Sprintf("%x", sha256.Sum256(zipped.Bytes())), filepath.Join(w.t.TempDir(), "sums")
	sitetest.Write(w.t, sums, sum+"  "+zipName+"\n")
	key := w.run(".", filepath.Join(w.programs, "sign"), sums)
	at := "/files/" + zipName
	w.files[at], w.files[at+".sums"] = zipped.Bytes(), []byte(sum+"  "+zipName+"\n")
	w.files[at+".sig"], err = os.ReadFile(sums + ".sig")
	w.check(err)

	platform := object{"os": runtime.GOOS, "arch": runtime.GOARCH}
	w.inRegistry[name] = append(w.inRegistry[name], object{"version": version, "protocols": []string{"5.0"}, "platforms": []any{platform}})
	w.put("/v1/acme/"+name+"/versions", object{"versions": w.inRegistry[name]})
	w.put(fmt.Sprintf("/v1/acme/%s/%s/download/%s/%s", name, version, runtime.GOOS, runtime.GOARCH), object{
		"protocols": []string{"5.0"}, "os": runtime.GOOS, "arch": runtime.GOARCH, "filename": zipName, "shasum": sum,
		"download_url": w.url + at, "shasums_url": w.url + at + ".sums", "shasums_signature_url": w.url + at + ".sig",
		"signing_keys": object{"gpg_public_keys": []any{object{"ascii_armor": key}}},
	})

	if w.inMirror[name] == nil {
		w.inMirror[name] = object{}
	}
	w.inMirror[name][version] = object{}
	w.put("/mirror/example.org/acme/"+name+"/index.json", object{"versions": w.inMirror[name]})
	w.put("/mirror/example.org/acme/"+name+"/"+version+".json", object{"archives": object{tofuPlatform: object{"url": w.url + at}}})
}

func (w *tofuWorld) publishInvented(versions ...string) {
	for _, version := range versions {
		w.publish("acme", version, filepath.Join(w.programs, "terraform-provider-acme"))
	}
}

func (w *tofuWorld) project(providers string) *project {
	p := newProject(w.t)
	sitetest.Write(w.t, p.opts.Config, "providers: ["+providers+"]")
	return p
}

func TestRealOpenTofu(t *testing.T) {
	w := newTofuWorld(t)
	w.publishInvented("1.0.0", "2.0.0", "3.0.0", "4.0.0")
	for _, version := range []string{"3.1.0", "3.9.0"} {
		programs, _ := filepath.Glob(realpkg.Conda(t, "terraform-provider-random", version) + "/*/*/*/*/*/*/terraform-provider-random*")
		if len(programs) == 0 {
			t.Fatalf("the package of random %s has no provider", version)
		}
		w.publish("random", version, programs[0])
	}
	for name, test := range map[string]func(*tofuWorld){
		"sources": testRegistryAndMirror, "environment": testProvidersEnvironment, "failures": testFailingReleases, "grades": testGrades,
	} {
		t.Run(name, func(t *testing.T) {
			own := *w
			own.t = t
			test(&own)
		})
	}
}

func testRegistryAndMirror(w *tofuWorld) {
	p := w.project(fmt.Sprintf("{name: listed, terraform: '%s/acme/random', versions: '~> 3.1'}, "+
		"{name: mirrored, terraform: example.org/acme/random, registry: '%s/mirror/', token_env: MIRROR_TOKEN}", w.host, w.url))
	site := p.build()
	for _, name := range []string{"listed", "mirrored"} {
		wantTexts(w.t, name, site[name+"/3.9.0/changes.json"], `"token":"random:resource:random_bytes"`, `"kind":"state-upgraded"`)
		wantTexts(w.t, name, site[name+"/3.9.0/index.html"], "required_providers", "/acme/random")
	}
	sitetest.CheckLinks(w.t, p.opts.Output)
	for name, text := range sitetest.Read(w.t, p.opts.Store) {
		if len(text) > 1<<20 || strings.Contains(text, "s3cret") {
			w.t.Errorf("the store keeps a provider's program or a token, in %s", name)
		}
	}
}

func testProvidersEnvironment(w *tofuWorld) {
	home := w.t.TempDir()
	sitetest.Write(w.t, filepath.Join(home, "credentials"), "s3cret")
	w.t.Setenv("HOME", home)
	w.t.Setenv("ACME_ACCESS_KEY", "s3cret")
	page := w.project(fmt.Sprintf("{name: acme, terraform: '%s/acme/acme', versions: 1.0.0}", w.host)).build()["acme/provider/index.html"]
	wantTexts(w.t, "what the provider saw", page, "Variables:", "Files at home:")
	for _, name := range []string{"credentials", "ACME_ACCESS_KEY", "MIRROR_TOKEN", "SSL_CERT_FILE", "TF_CLI_CONFIG_FILE"} {
		if strings.Contains(page, name) {
			w.t.Errorf("the provider saw %s", name)
		}
	}
}

func testFailingReleases(w *tofuWorld) {
	forged := "/files/terraform-provider-acme_4.0.0_" + tofuPlatform + ".zip.sig"
	w.files[forged] = w.files[strings.Replace(forged, "4.0.0", "1.0.0", 1)]
	elsewhere := map[string]any{"version": "5.0.0", "platforms": []any{map[string]any{"os": "plan9", "arch": "386"}}}
	w.put("/v1/acme/acme/versions", map[string]any{"versions": append(w.inRegistry["acme"], elsewhere)})
	p := w.project(fmt.Sprintf("{name: acme, terraform: '%s/acme/acme'}", w.host))
	site := p.buildFailing("3.0.0: it gave tofu no schema", "4.0.0: tofu could not install it", "signature", "5.0.0: it has no build for "+tofuPlatform)
	wantTexts(w.t, "the sound releases", site["acme/2.0.0/changes.json"], `"from":"1.0.0"`)
}

// witnesses holds, for each resource of the invented provider, its body in a module, and after "|" an expression that reads it.
var witnesses = map[string]string{
	"gone": ``, "upgraded": ``, "added": ``, "added_required": ``, "required": ``, "block_required": ``,
	"removed": `x = "a" | R.x`, "optional": `x = "a"`, "computed": `x = "a"`, "deprecated": `x = "a" | R.x`,
	"sensitive": `x = "a"`, "write_only": `x = "a"`, "stored": `x = var.fleeting`,
	"to_string": `x = 1 | R.x + 1`, "to_number": `x = "1" | upper(R.x)`, "to_boolean": `x = 1`, "to_list": `x = "a"`,
	"to_set": `x = ["a"] | R.x[0]`, "set_to_list": `x = toset(["a"]) | R.x`, "result_to_list": ` | upper(R.x)`,
	"to_attribute": `x { y = "a" }`, "to_block": `x = [{ y = "a" }]`, "to_either": `x { y = "a" }`, "field_added": `x = [{ y = "a" }] | R.x[0].y`,
	"fewer_blocks": "x {}\nx {}", "more_blocks": `x {}`, "list_to_single": `x {} | R.x[0].y`,
}

// testGrades has OpenTofu judge a module for each side of each change. It must reject one exactly where the change is breaking.
func testGrades(w *tofuWorld) {
	address := w.host + "/acme/acme"
	comparison, err := generator.Diff(w.t.Context(), generator.DiffOptions{Old: "terraform:" + address + "@1.0.0", New: "terraform:" + address + "@~> 2.0"})
	w.check(err)
	breaks := map[string]bool{} // by the name of a witness's file
	var grades strings.Builder
	for _, c := range comparison.Report.Changes {
		fmt.Fprintln(&grades, c.Kind, c.Severity)
		name := strings.TrimPrefix(c.Token, "acme:resource:acme_")
		if _, has := witnesses[name]; !has && name != "new" && c.Severity != record.Docs {
			w.t.Errorf("%+v has no witness", c)
		} else if has {
			file := name + map[bool]string{true: ".read", false: ".set"}[c.Side == "output"]
			breaks[file] = breaks[file] || c.Severity == record.Breaking
		}
	}
	wantTexts(w.t, "the grades that have a witness", grades.String(), "syntax-changed addition", "syntax-changed breaking", "limits-changed addition",
		"limits-changed breaking", "write-only-changed notice", "write-only-changed breaking", "state-upgraded notice")
	files := map[string]string{}
	for name, witness := range witnesses {
		if _, changed := breaks[name+".set"]; !changed && name != "result_to_list" {
			w.t.Errorf("no change was found in %s", name)
		}
		body, read, reads := strings.Cut(witness, " | ")
		files[name+".set"] = fmt.Sprintf("resource \"acme_%s\" \"set\" {\n%s\n}\n", name, body)
		if !reads {
			continue
		}
		// An error in the resource would hide that in what reads it, so this one sets nothing.
		use := `output "` + name + `" { value = ` + read + ` }`
		files[name+".read"] = fmt.Sprintf("resource \"acme_%s\" \"read\" {}\n%s\n", name, strings.ReplaceAll(use, "R.", "acme_"+name+".read."))
	}
	for _, version := range []string{"1.0.0", "2.0.0"} {
		rejected := w.judge("validate", address, version, files)
		// Only a plan knows the types of the values that are read.
		maps.Copy(rejected, w.judge("plan", address, version, map[string]string{"result_to_list.read": files["result_to_list.read"]}))
		for name := range files {
			if want := version == "2.0.0" && breaks[name]; want != (rejected[name] != "") {
				w.t.Errorf("with %s, should %s be rejected? %v, and OpenTofu says %q", version, name, want, rejected[name])
			}
		}
	}
}

// judge runs a command of OpenTofu on some files, and returns an error of each that has one.
func (w *tofuWorld) judge(command, address, version string, files map[string]string) map[string]string {
	dir := w.t.TempDir()
	sitetest.Write(w.t, filepath.Join(dir, "main.tf"), fmt.Sprintf("terraform {\nrequired_providers {\nacme = { source = %q, version = %q }\n}\n}\n"+
		"variable \"fleeting\" {\ntype = string\nephemeral = true\ndefault = \"a\"\n}\n", address, version))
	for name, text := range files {
		sitetest.Write(w.t, filepath.Join(dir, name+".tf"), text)
	}
	w.run(dir, "tofu", "init")
	rejected := map[string]string{}
	output := w.run(dir, "sh", "-c", "tofu "+command+" -no-color 2>&1; true")
	for _, match := range diagnostic.FindAllStringSubmatch(output, -1) {
		rejected[match[2]] = match[1]
	}
	return rejected
}

var diagnostic = regexp.MustCompile(`Error: (.*)\n\n(?:  with .*\n)?  on (\S+)\.tf line`)
