package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var lastOfJanuary = time.Date(2026, time.January, 31, 0, 0, 0, 0, time.UTC)

func (c coolDown) summary() string {
	if c.setting == "" {
		return "none"
	}
	return c.setting + " " + c.cutOff.UTC().Format("Jan 2 15:04")
}

func TestNPMCoolDown(t *testing.T) {
	for text, want := range map[string]string{
		`{"before": null, "min-release-age": null, "min-release-age-exclude": []}`: "none",
		`{"min-release-age": 0}`:                                            "none",
		`{"min-release-age": 1.5}`:                                          "npm's min-release-age Jan 29 12:00",
		`{"min-release-age": "7"}`:                                          "npm's min-release-age Jan 24 00:00", // from an npm that does not know the setting
		`{"min-release-age": 7, "before": "2026-01-02T00:00:00.000Z"}`:      "npm's before Jan 2 00:00",
		`{"min-release-age": 7, "min-release-age-exclude": ["a, @acme/*"]}`: "none",
		`{"min-release-age": 7, "min-release-age-exclude": "@other/*"}`:     "npm's min-release-age Jan 24 00:00",
	} {
		var settings npmSettings
		must(t, json.Unmarshal([]byte(text), &settings))
		if got := settings.coolDown("@acme/sdk", lastOfJanuary).summary(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPipCoolDown(t *testing.T) {
	for value, want := range map[string]string{
		"P7D": "Jan 24 00:00", "2026-01-02": "Jan 2 00:00", "2026-01-02 03:04:05": "Jan 2 03:04", "2026-01-02T03:04:05+01:00": "Jan 2 02:04",
	} {
		got, err := pipSettings{"global.uploaded-prior-to": "P1D", ":env:.uploaded-prior-to": value}.coolDown(lastOfJanuary)
		if err != nil || got.summary() != uploadedPriorTo+" "+want {
			t.Errorf("%s: got %s, %v", value, got.summary(), err)
		}
	}
	_, err := pipSettings{"install.uploaded-prior-to": "last week"}.coolDown(lastOfJanuary)
	wantError(t, err, `"last week"`, "P7D")
}

// Only the address is asked for here. No registry is spoken to.
func TestTheRegistryThatAToolNames(t *testing.T) {
	const help = "  -i, --index-url <url>  Base URL of the index (default https://default.example/simple). This should"
	for _, test := range []struct {
		tool    configuredTool
		replies []reply
		want    string
	}{
		{npmTool{name: "@acme/sdk"}, []reply{{When: "@acme:registry", Stdout: "undefined\n"}, {Stdout: "https://a.example/\n"}}, "https://a.example/"},
		{npmTool{name: "@acme/sdk"}, []reply{{When: "@acme:registry", Stderr: "is protected"}, {Stdout: "https://a.example/\n"}}, "is protected"},
		{pipTool{group: &Group{}}, []reply{{When: "--help", Stdout: help}, {}}, "https://default.example/simple"},
		{pipTool{group: &Group{}}, []reply{{Stdout: "download.index-url='https://b.example'\r\nglobal.index-url='https://a.example'\r\n"}}, "https://b.example"},
		{pipTool{group: &Group{}}, []reply{{Stdout: ":env:.no-index='1'\n"}}, "no index"},
	} {
		name := "pip"
		if _, isNPM := test.tool.(npmTool); isNPM {
			name = "npm"
		}
		fakeTool(t, name, test.replies...)
		if got, err := test.tool.registryURL(t.Context()); got != test.want {
			wantError(t, err, test.want)
		}
	}
}

func TestNPMKeepsToACoolDownThatCouldNotBeRead(t *testing.T) {
	fakeTool(t, "npm", reply{Stderr: "npm error notarget No matching version found for acme@1.0.0 with a date before 1/5/2024"})
	if _, err := newSource(t, Spec{Package: onNPM("acme")}).Fetch(t.Context(), Offer{Version: "1.0.0"}, t.TempDir()); !errors.As(err, &HeldBack{}) {
		t.Errorf("got %v", err)
	}
}

func TestPipLogShowsWhatItsAnswerLeavesOut(t *testing.T) {
	const log = `T Found link https://a.example/acme-1.0.tar.gz (from https://a.example/acme/), version: 1.0
T Found link https://a.example/acme-1.1.tar.gz#sha256=00 (from https://a.example/acme/), version: 1.1
T Skipping link: yanked for reason: <none given>: https://a.example/acme-1.1-py3-none-any.whl (from https://a.example/acme/)
T Skipping link: yanked for reason: see: https://b.example/why for more
T and more: https://a.example/acme-1.2-py3-none-any.whl (from https://a.example/acme/) (requires-python:>=3.9)
T Skipping link: none of the wheel's tags (cp27-none-win32) are compatible: https://a.example/acme-1.3-cp27-none-win32.whl (from x)
T Found link file:///wheels/acme-1.4%2Blocal-py3-none-any.whl, version: 1.4+local
T Skipping link: Upload time 2026-01-02 00:00:00+00:00 not prior to 2026-01-01 00:00:00+00:00: file:///acme-1.5-py3-none-any.whl
T Found link https://a.example/acme-0.1.tar.bz2 (from https://a.example/acme/), version: 0.1`
	fakeTool(t, "pip", reply{Stdout: "Available versions: 1.4+local, 1.1, 1.0, 0.1\n", Log: log})
	listing := list(t, newSource(t, Spec{Package: onPyPI("acme")}))
	want := []Offer{
		{Version: "0.1", NoWheel: true}, {Version: "1.0", NoWheel: true}, {Version: "1.1"},
		{Version: "1.2", Yanked: true, YankReason: "see: https://b.example/why for more"},
		{Version: "1.3", NoWheel: true}, {Version: "1.4+local"}, {Version: "1.5", HeldBy: uploadedPriorTo},
	}
	if !slices.Equal(listing.Releases, want) || listing.Partial {
		t.Errorf("got  %+v\nwant %+v", listing, want)
	}
}

func TestALongWaitIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var notes []string
		group := &Group{Note: func(note string) { notes = append(notes, note) }}
		quick := group.await("a quick one")
		time.Sleep(patience - time.Second)
		quick()
		first := group.await("npm to list %s", "acme")
		time.Sleep(time.Second)
		second := group.await("another")
		time.Sleep(2*patience + 2*time.Second)
		first()
		second()
		time.Sleep(2 * patience)
		if want := "[still waiting for npm to list acme (20 s) still waiting for npm to list acme (40 s)]"; fmt.Sprint(notes) != want {
			t.Errorf("got %q", notes)
		}
	})
}
