//go:build real

package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
)

func versionsOf(listing Listing) string {
	var versions []string
	for _, r := range listing.Releases {
		versions = append(versions, r.Version)
	}
	return strings.Join(versions, " ")
}

// wantDownload checks that a source lists version, and serves the bytes of the file at path for it.
func wantDownload(t *testing.T, source Source, listing Listing, version, path string) {
	t.Helper()
	i := slices.IndexFunc(listing.Releases, func(r Offer) bool { return r.Version == version })
	if i < 0 {
		t.Fatalf("%s is not among %s", version, versionsOf(listing))
	}
	if fetch(t, source, listing.Releases[i]) != readFile(t, path) {
		t.Errorf("the download of %s differs from %s", version, path)
	}
}

func wantRefusal(t *testing.T, spec Spec, want string) {
	t.Helper()
	_, err := newSource(t, spec).List(t.Context())
	wantError(t, err, want)
	wantNoSecret(t, "the error", fmt.Sprint(err))
}

func TestRealToolsWithTheUsersRegistries(t *testing.T) {
	for spec, path := range map[Spec]string{
		{Package: onNPM("@pulumi/random")}: realpkg.NPM(t, "@pulumi/random", "4.18.2"),
		{Package: onPyPI("Pulumi_Random")}: realpkg.Wheel(t, "pulumi-random", "4.18.2"),
	} {
		source := newSource(t, spec)
		wantDownload(t, source, list(t, source), "4.18.2", path)
	}
}

// With no settings, each tool names its public registry. Nothing is asked of that here.
func TestRealToolsNameTheirDefaultRegistries(t *testing.T) {
	realpkg.ForgetSettings(t)
	t.Chdir(t.TempDir())
	for ending, tool := range map[string]configuredTool{"/": npmTool{name: "@acme/sdk"}, "/simple": pipTool{group: &Group{}}} {
		if address, err := tool.registryURL(t.Context()); !strings.HasPrefix(address, "https://") || !strings.HasSuffix(address, ending) {
			t.Errorf("got %q, %v", address, err)
		}
	}
}

// verdaccioToken logs in as `npm login` does.
func verdaccioToken(t *testing.T, registry string) string {
	t.Helper()
	body := strings.NewReader(fmt.Sprintf(`{"name": "me", "password": %q}`, password))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, registry+"/-/user/org.couchdb.user:me", body)
	must(t, err)
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth("me", password)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	var answer struct{ Token string }
	must(t, json.NewDecoder(response.Body).Decode(&answer))
	return answer.Token
}

func TestRealVerdaccio(t *testing.T) {
	older, newer := realpkg.NPM(t, "@pulumi/random", "4.18.0"), realpkg.NPM(t, "@pulumi/random", "4.18.2")
	private := realpkg.NPM(t, "@pulumi/tls", "4.11.4")
	registry := startVerdaccio(t)
	token := verdaccioToken(t, registry)
	realpkg.ForgetSettings(t)
	npmrc := func(text string) {
		must(t, os.WriteFile(os.Getenv("npm_config_userconfig"), []byte("registry="+registry+"/\n"+text), 0o600))
	}
	npmrc(strings.TrimPrefix(registry, "http:") + "/:_authToken=" + token)
	npm := func(dir string, args ...string) {
		command(t, dir, append([]string{"npm", "--ignore-scripts"}, args...)...)
	}
	for _, path := range []string{older, newer, private} {
		npm(t.TempDir(), "publish", path)
	}
	// Its scripts would fail the download if they ran.
	alpha := `{"name": "@pulumi/random", "version": "5.0.0-alpha.1", "scripts": {"prepack": "exit 1", "prepare": "exit 1"}}`
	npm(writeFiles(t, t.TempDir(), map[string]string{"package.json": alpha}), "publish", "--tag", "dev")
	npm(t.TempDir(), "deprecate", "@pulumi/random@4.18.0", "use 4.18.2")

	t.Run("npm and the direct source agree", func(t *testing.T) {
		var listings []Listing
		for _, address := range []string{"", registry} {
			source := newSource(t, Spec{Package: onNPM("@pulumi/random"), Registry: address, CacheDir: t.TempDir()})
			listing := list(t, source)
			wantDownload(t, source, listing, "4.18.0", older)
			fetch(t, source, listing.Releases[2])
			listings = append(listings, listing)
		}
		listing := listings[0]
		if r := listing.Releases[0]; versionsOf(listing) != "4.18.0 4.18.2 5.0.0-alpha.1" || listing.Latest != "4.18.2" ||
			r.YankReason != "use 4.18.2" || time.Since(r.Date) > time.Hour || !strings.HasPrefix(r.Integrity, "sha512:") {
			t.Errorf("got %+v", listing)
		}
		same := func(a, b Offer) bool { b.location = ""; return a == b }
		if !slices.EqualFunc(listing.Releases, listings[1].Releases, same) {
			t.Errorf("npm: %+v\ndirect: %+v", listing, listings[1])
		}
	})
	t.Run("with a login", func(t *testing.T) {
		t.Setenv("ACME_TOKEN", token)
		for _, spec := range []Spec{{}, {Registry: registry, TokenEnv: "ACME_TOKEN"}, {Registry: withUser(registry, "me:"+password)}} {
			spec.Package = onNPM("@pulumi/tls")
			source := newSource(t, spec)
			wantDownload(t, source, list(t, source), "4.11.4", private)
		}
	})
	t.Run("without one", func(t *testing.T) {
		npmrc("")
		wantRefusal(t, Spec{Package: onNPM("@pulumi/tls")}, "E401")
		wantRefusal(t, Spec{Package: onNPM("@pulumi/tls"), Registry: registry}, "give a login")
		wantRefusal(t, Spec{Package: onNPM("@pulumi/tls"), Registry: withUser(registry, "me:s3cr3t-wrong")}, "check the login")
		wantRefusal(t, Spec{Package: onNPM("@pulumi/absent")}, "E404")
		wantRefusal(t, Spec{Package: onNPM("@pulumi/absent"), Registry: registry}, "404")
	})
}

// realSdist returns an sdist of six. pip runs an sdist's setup.py even to download it, so this is a small,
// well-known one.
func realSdist(t *testing.T) string {
	t.Helper()
	dir := realpkg.Installed(t, "sdist", "python3", "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary=six", "six==1.16.0")
	return filepath.Join(dir, "six-1.16.0.tar.gz")
}

func TestRealPypiserver(t *testing.T) {
	wheel, sdist := realpkg.Wheel(t, "six", "1.17.0"), realSdist(t)
	packages := writeFiles(t, t.TempDir(), map[string]string{
		filepath.Base(wheel): readFile(t, wheel), filepath.Base(sdist): readFile(t, sdist), "six-2.0.0a1.tar.gz": "never opened",
	})
	const all = "1.16.0 1.17.0 2.0.0a1"
	public, private := startPypiserver(t, packages, false), startPypiserver(t, packages, true)
	realpkg.ForgetSettings(t)

	t.Run("direct", func(t *testing.T) {
		wantRefusal(t, Spec{Package: onPyPI("six"), Registry: private}, "give a login")
		wantRefusal(t, Spec{Package: onPyPI("six"), Registry: withUser(private, "me:s3cr3t-wrong")}, "check the login")
		wantRefusal(t, Spec{Package: onPyPI("absent"), Registry: public}, "404")
		t.Setenv("ACME_TOKEN", password)
		t.Setenv("NETRC", filepath.Join(writeFiles(t, t.TempDir(), map[string]string{"netrc": "machine 127.0.0.1 login me password " + password}), "netrc"))
		for _, spec := range []Spec{{Registry: public}, {Registry: private}, {Registry: withUser(private, "me"), TokenEnv: "ACME_TOKEN"}} {
			spec.Package = onPyPI("Six")
			source := newSource(t, spec)
			listing := list(t, source)
			wantReleases(t, listing, strings.Fields(all)...)
			wantDownload(t, source, listing, "1.17.0", wheel)
			wantDownload(t, source, listing, "1.16.0", sdist)
		}
		if identity, err := archive.Identify(sdist); identity != (archive.Identity{Kind: ecosystem.PyPI, Name: "six", Version: "1.16.0"}) {
			t.Errorf("the sdist is %v (%v)", identity, err)
		}
	})
	t.Run("pip", func(t *testing.T) {
		t.Setenv("PIP_INDEX_URL", withUser(private, "me:"+password))
		source := newSource(t, Spec{Package: onPyPI("six")})
		listing := list(t, source)
		wantReleases(t, listing, strings.Fields(all)...)
		wantDownload(t, source, listing, "1.17.0", wheel)
		for version, noWheel := range map[string]bool{"1.16.0": true, "3.0": false} {
			if _, err := source.Fetch(t.Context(), Pin(version), t.TempDir()); err == nil || errors.Is(err, ErrNoWheel) != noWheel {
				t.Errorf("%s: got %v", version, err)
			}
		}
		wantRefusal(t, Spec{Package: onPyPI("absent")}, "No matching distribution")

		// pip itself succeeds here, with whatever the first index has.
		t.Setenv("PIP_INDEX_URL", public)
		t.Setenv("PIP_EXTRA_INDEX_URL", withUser(private, "me:s3cr3t-wrong"))
		wantRefusal(t, Spec{Package: onPyPI("six")}, "403")
	})
}

func BenchmarkFolderOfTenGCPReleases(b *testing.B) {
	dir := b.TempDir()
	for version := range strings.FieldsSeq("9.29.0 9.30.0 9.32.1 9.33.0 9.34.0 9.35.0 9.35.1 9.36.0 9.36.1 9.37.0") {
		must(b, os.Symlink(realpkg.NPM(b, "@pulumi/gcp", version), filepath.Join(dir, version+".tgz")))
	}
	for name, cacheDir := range map[string]string{"cold": "", "memoised": b.TempDir()} {
		source := newSource(b, Spec{Dir: dir, CacheDir: cacheDir})
		list(b, source)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				list(b, source)
			}
		})
	}
}
