package source

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const secret = "s3cr3t/+value"

func basic(pair string) string { return "Basic " + base64.StdEncoding.EncodeToString([]byte(pair)) }

func withUser(address, user string) string { return strings.Replace(address, "://", "://"+user+"@", 1) }

func wantNoSecret(t *testing.T, what, text string) {
	t.Helper()
	if strings.Contains(text, "s3cr3t") {
		t.Errorf("%s holds the secret: %s", what, text)
	}
}

func TestWhereLoginsComeFrom(t *testing.T) {
	for name, test := range map[string]struct {
		spec                     Spec
		user, token, netrc, want string
	}{
		"none":            {spec: Spec{Package: onNPM("a")}, netrc: "machine other.example login me password pw"},
		"npm token":       {spec: Spec{Package: onNPM("a")}, token: secret + "\n", want: "Bearer " + secret},
		"index token":     {spec: Spec{Package: onPyPI("a")}, token: secret, want: basic("__token__:" + secret)},
		"pair as a token": {spec: Spec{Package: onNPM("a")}, token: "me:" + secret, want: basic("me:" + secret)},
		"user and token":  {spec: Spec{Package: onPyPI("a")}, user: "me", token: secret, want: basic("me:" + secret)},
		"in the URL":      {spec: Spec{Package: onNPM("a")}, user: "me:" + url.QueryEscape(secret), netrc: "machine 127.0.0.1 login no", want: basic("me:" + secret)},
		"lone user":       {spec: Spec{Package: onPyPI("a")}, user: url.QueryEscape(secret), want: basic(secret + ":")},
		"netrc":           {spec: Spec{Package: onPyPI("a")}, netrc: "machine 127.0.0.1\r\nlogin me\r\npassword " + secret + "\r\n", want: basic("me:" + secret)},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, status(http.StatusUnauthorized))
			must(t, os.WriteFile(os.Getenv("NETRC"), []byte(test.netrc), 0o600))
			if test.spec.Registry = server.URL; test.user != "" {
				test.spec.Registry = withUser(server.URL, test.user)
			}
			if t.Setenv("ACME_TOKEN", test.token); test.token != "" {
				test.spec.TokenEnv = "ACME_TOKEN"
			}
			_, err := newSource(t, test.spec).List(t.Context())
			wantError(t, err, "401", "login")
			wantNoSecret(t, "the error", fmt.Sprint(err))
			if got := server.headers("Authorization"); !slices.Equal(got, []string{test.want}) {
				t.Errorf("sent %q, want %q", got, test.want)
			}
		})
	}
}

func TestUnsetTokenFailsOnlyWhenNeeded(t *testing.T) {
	server := serve(t, http.NotFound)
	t.Setenv("ACME_TOKEN", "")
	for variable, want := range map[string]string{"ACME_TOKEN": "$ACME_TOKEN is not set; export", "npm_s3cr3t": "token_env names is not set"} {
		_, err := newSource(t, Spec{Package: onNPM("a"), Registry: server.URL, TokenEnv: variable}).List(t.Context())
		wantError(t, err, want)
		wantNoSecret(t, "the error", fmt.Sprint(err))
	}
}

func TestLoginGoesOnlyToItsOrigin(t *testing.T) {
	t.Setenv("ACME_TOKEN", secret)
	// Only the port differs, which net/http alone would take for the same place.
	other := serve(t, routes(map[string]http.HandlerFunc{"/a.tgz": page("", tarball), "/locked?sig=s3cr3t": status(403)}))
	home := serve(t, routes(map[string]http.HandlerFunc{
		"/linked": onePackument(other.URL + "/a.tgz"), "/locked": onePackument(other.URL + "/locked?sig=s3cr3t"),
		"/redirected": onePackument("/away"), "/away": redirect(other.URL + "/a.tgz"),
	}))
	for _, name := range []string{"linked", "redirected", "locked"} {
		source := newSource(t, Spec{Package: onNPM(name), Registry: home.URL, TokenEnv: "ACME_TOKEN"})
		_, err := source.Fetch(t.Context(), list(t, source).Releases[0], t.TempDir())
		if name != "locked" {
			must(t, err)
			continue
		}
		wantError(t, err, "is not the registry's origin")
		wantNoSecret(t, "the error", fmt.Sprint(err))
	}
	if got := slices.Compact(home.headers("Authorization")); !slices.Equal(got, []string{"Bearer " + secret}) {
		t.Errorf("the registry got %q", got)
	}
	if got := append(other.headers("Authorization"), other.headers("Referer")...); !slices.Equal(got, make([]string, 6)) {
		t.Errorf("the other origin got %q", got)
	}
}

func TestOrigins(t *testing.T) {
	origin := func(address string) string {
		u, err := url.Parse(address)
		must(t, err)
		return originOf(u)
	}
	for address, same := range map[string]bool{
		"https://A.example:443/x": true, "http://a.example": false, "http://a.example:443": false,
		"https://files.a.example": false, "https://a.example@b.example": false,
	} {
		if got := origin(address) == origin("https://a.example"); got != same {
			t.Errorf("%s: same origin is %v", address, got)
		}
	}
}

func TestEchoedLoginIsNeitherCachedNorReturned(t *testing.T) {
	t.Setenv("ACME_TOKEN", secret)
	for _, version := range []string{
		`{"deprecated": "for ` + secret + `"}`,
		`{"dist": {"tarball": "/` + secret + `/a.tgz"}}`,
		`{"dist": {"tarball": "/a.tgz?signature=s3cr3t2"}}`,
		`{"dist": {"tarball": "//me:s3cr3t2@a.example/a.tgz"}}`,
	} {
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("ETag", `"one"`)
			page("application/json", `{"versions": {"1.0.0": `+version+`}}`)(w, r)
		})
		spec := Spec{Package: onNPM("a"), Registry: server.URL, TokenEnv: "ACME_TOKEN", CacheDir: filepath.Join(t.TempDir(), "cache")}
		wantNoSecret(t, "the reason", list(t, newSource(t, spec)).Releases[0].YankReason)
		for _, path := range cacheFiles(t, spec.CacheDir) {
			wantNoSecret(t, "the cache", readFile(t, path))
		}
	}
}
