package generator_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func TestWithdrawnReleaseKeepsItsPages(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1, 2)
	before := p.build()
	p.Withdraw("1.1.0")
	p.keepOnlyRecords()
	after := p.build()

	p.wantRules("1.1.0", "withdrawn")
	for name, text := range before {
		warned := name == "acme/1.1.0/index.html" || name == "acme/1.1.0/changes.json"
		if strings.HasPrefix(name, "acme/1.") && !warned && after[name] != text {
			t.Errorf("%s changed or went", name)
		}
	}
	if p.Downloads() != 3 || len(p.report("1.1.0").Changes) != 2 {
		t.Errorf("got %d downloads and the changes %v", p.Downloads(), p.report("1.1.0").Changes)
	}
	sitetest.CheckLinks(t, p.opts.Output)

	p.release(1).build()
	sitetest.CheckSame(t, p.opts.Output, before)
}

func TestReleaseAfterAWithdrawnOneIsStillCompared(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0)
	p.build()
	p.release(1).Withdraw("1.0.0")
	p.keepOnlyRecords()
	wantTexts(t, "the files' page", p.build()["acme/1.1.0/files/index.html"], "could no longer be had", "crate.d.ts")
	if report := p.report("1.1.0"); *report.From != "1.0.0" || len(report.Changes) != 2 {
		t.Errorf("got %+v", report)
	}
	sitetest.CheckLinks(t, p.opts.Output)
}

func TestFailedListingWithdrawsNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1)
	site, records := p.build(), sitetest.Read(t, p.records("")[0])
	for body, status := range map[string]int{"gone": 404, "who are you": 401, `{"versions": {}}`: 200, `{"versions": {"1.0.0"`: 200, "<html>": 200} {
		p.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			http.Error(w, body, status)
			return true
		})
		p.buildFailing("acme: ")
		sitetest.CheckSame(t, p.opts.Output, site)
		sitetest.CheckSame(t, p.records("")[0], records)
	}
}

func TestChangedDigestOverwritesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1)
	before, releases := p.build(), sitetest.Read(t, p.records("releases")[0])
	p.releaseWith(1, map[string]string{"smuggled.js": "smuggled()\n"})
	p.keepOnlyRecords()
	p.release(2).build()
	wantTexts(t, "the warnings", fmt.Sprint(p.told), "other bytes for 1.1.0")
	p.wantRules("1.1.0", "digest-changed")
	if got := sitetest.Differences(sitetest.Read(t, p.records("releases")[0]), releases); !slices.Equal(got, []string{"1.2.0.release"}) {
		t.Errorf("these records changed: %v", got)
	}

	// Nor do the other bytes mend a damaged record.
	path := p.records("releases/1.1.0.release")[0]
	sitetest.Write(t, path, "damaged")
	p.buildFailing(path)
	sitetest.Write(t, path, releases["1.1.0.release"])
	for name, text := range p.build() {
		if strings.Contains(text, "smuggled") {
			t.Errorf("%s shows the other bytes", name)
		}
	}

	p.release(1)
	if name := "acme/1.1.0/changes.json"; p.build()[name] != before[name] {
		t.Error("the warning outlasts the other bytes")
	}

	// The way to take other bytes is to delete the record.
	p.releaseWith(1, map[string]string{"welcome.js": "welcome()\n"})
	p.build()
	p.remove(path)
	wantTexts(t, "the files' page", p.build()["acme/1.1.0/files/index.html"], "welcome.js")
	p.wantRules("1.1.0")
}

func TestDamagedRecordIsNamedAndRebuilt(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1)
	p.Deprecate("1.0.0", "Use a later one.")
	site := p.build()
	harms := []func(string) string{
		func(text string) string { return text[:len(text)/2] },
		func(text string) string { return text[:len(text)-1] + string([]byte{text[len(text)-1] ^ 1}) },
		func(string) string { return "" },
	}
	for i, path := range append(p.records("*/*"), p.records("*.listing")...) {
		sitetest.Write(t, path, harms[i%len(harms)](sitetest.Read(t, filepath.Dir(path))[filepath.Base(path)]))
		p.keepOnlyRecords()
		p.build()
		wantTexts(t, "the warnings", fmt.Sprint(p.told), path+" is damaged")
		sitetest.CheckSame(t, p.opts.Output, site)
		if p.build(); len(p.told) > 0 {
			t.Errorf("after %s was rebuilt: %q", path, p.told)
		}
	}

	p = p.afresh()
	p.build()
	missing := p.records("packs/*")[0]
	p.remove(missing)
	p.build()
	wantTexts(t, "the warnings", fmt.Sprint(p.told), missing+" is damaged (it is missing)")
	sitetest.CheckSame(t, p.opts.Output, site)
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"format": "3\n", "providers/acme/releases/1.0.0.release": "annals-record 3 something new\n"} {
		p := newProject(t).release(0)
		site := p.build()
		sitetest.Write(t, filepath.Join(p.opts.Store, "records", name), text)
		before := sitetest.Read(t, p.opts.Store)
		if _, err := p.release(1).tryBuild(); !errors.Is(err, store.ErrNewerFormat) {
			t.Errorf("%s: got %v", name, err)
		}
		sitetest.CheckSame(t, p.opts.Store, before)
		sitetest.CheckSame(t, p.opts.Output, site)
	}
}

func TestBuildsAtOnceTakeTurns(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1, 2)
	holder, err := store.Open(t.Context(), p.opts.Store, nil)
	if err != nil {
		t.Fatal(err)
	}
	var builds, waiting sync.WaitGroup
	opts := p.opts
	opts.Progress = func(e generator.Event) {
		if strings.HasPrefix(e.Note, "waiting for another Annals") {
			waiting.Done()
		}
	}
	for range 3 {
		waiting.Add(1)
		builds.Go(func() {
			if _, err := generator.Build(t.Context(), opts); err != nil {
				t.Error(err)
			}
		})
	}
	waiting.Wait()
	holder.Close()
	builds.Wait()
	if p.Downloads() != 3 {
		t.Errorf("got %d downloads, want one of each release", p.Downloads())
	}
	clean := p.afresh()
	sitetest.CheckSame(t, p.opts.Output, clean.build())
	sitetest.CheckSame(t, p.records("")[0], sitetest.Read(t, clean.records("")[0]))
}

func TestBetterReaderReadsAgainWhereItCan(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1)
	clean := p.build()
	// makeOld has an earlier reader, which missed a resource, write the record of 1.1.0.
	makeOld := func() {
		s, err := store.Open(t.Context(), p.opts.Store, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		var old []*record.Release
		records, err := s.Records("acme")
		if err == nil {
			old, err = records.Load(t.Context(), []*store.Entry{records.Entries["1.1.0"]})
		}
		if err == nil {
			old[0].Reader, old[0].API.Reader = 1, 0
			delete(old[0].API.Entities, "acme:bin/tray1:Tray1")
			err = records.NewSaver().Put(old[0], records.Entries["1.1.0"].Integrity)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	makeOld()
	p.build()
	sitetest.CheckSame(t, p.opts.Output, clean)
	if p.Downloads() != 2 {
		t.Error("the store's own copy was not used")
	}

	makeOld()
	p.keepOnlyRecords()
	p.build()
	sitetest.CheckSame(t, p.opts.Output, clean)

	makeOld()
	p.keepOnlyRecords()
	p.Withdraw("1.1.0")
	site := p.build()
	report := p.report("1.1.0")
	if len(report.Changes) != 1 || report.Changes[0].Path != "slot1" || !slices.Equal(report.OlderReader, []string{"1.1.0"}) {
		t.Errorf("the old snapshot does not stand: %+v", report)
	}
	wantTexts(t, "its page", site["acme/1.1.0/index.html"], "An older Annals read 1.1.0")
}

func TestCancelledBuildConcludesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1, 2)
	ctx, cancel := context.WithCancel(t.Context())
	opts := p.opts
	opts.Progress = func(e generator.Event) {
		if e.Done == 1 {
			cancel()
		}
	}
	if summary, err := generator.Build(ctx, opts); summary != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", summary, err)
	}
	if _, err := os.Stat(p.opts.Output); err == nil {
		t.Error("a site was written from half a sync")
	}
	p.build()
	sitetest.CheckSame(t, p.opts.Output, p.afresh().build())
}

func TestVersionsThatDifferByCaseDoNotShareARecord(t *testing.T) {
	t.Parallel()
	p := newProject(t).configure("prereleases: true")
	for day, version := range []string{"1.0.0-rc.1", "1.0.0-RC.1"} {
		p.Publish(t, version, day+1, sdktest.TypeScript(t, grownSpec(day), version))
		p.build()
	}
	wantTexts(t, "the warnings", fmt.Sprint(p.told), "1.0.0-RC.1 differs from 1.0.0-rc.1 only by case")
	if p.build(); p.report("1.0.0-rc.1").To != "1.0.0-rc.1" {
		t.Error("the first was overwritten")
	}
}

func TestCredentialsReachOnlyTheRegistry(t *testing.T) {
	const secret = "hunter2hunter2"
	t.Setenv("ACME_TOKEN", secret)
	basic := base64.StdEncoding.EncodeToString([]byte("me:" + secret))
	for header, keys := range map[string]string{"Bearer " + secret: "token_env: ACME_TOKEN", "Basic " + basic: ""} {
		p := newProject(t).release(0, 1, 2)
		p.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			refuse := r.Header.Get("Authorization") != header || strings.Contains(r.URL.Path, "1.2.0")
			if refuse {
				http.Error(w, "refused "+r.Header.Get("Authorization"), http.StatusForbidden)
			}
			return refuse
		})
		user := &project{Registry: &sitetest.Registry{URL: p.URL}, t: t, opts: p.opts}
		if keys == "" {
			user.URL = strings.Replace(p.URL, "//", "//me:"+secret+"@", 1)
		}
		user.configure(keys)
		summary, err := p.tryBuild()
		if summary == nil || summary.Releases != 2 || err == nil {
			t.Fatalf("got %v, %v", summary, err)
		}
		for _, texts := range []map[string]string{p.files(), sitetest.Read(t, p.opts.Store), {"the log": fmt.Sprint(p.told, err, summary)}} {
			for name, text := range texts {
				if strings.Contains(text, secret) || strings.Contains(text, basic) {
					t.Errorf("%s holds the credentials", name)
				}
			}
		}
	}
}
