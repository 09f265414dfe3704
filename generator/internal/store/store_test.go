package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// The tests of package generator hold the store to its promises through whole builds.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openRecords(t *testing.T, dir string) *Records {
	t.Helper()
	s, err := Open(t.Context(), dir, nil)
	must(t, err)
	defer s.Close()
	must(t, s.StartWriting())
	records, err := s.Records("acme")
	must(t, err)
	return records
}

func release(version string, entities int) *record.Release {
	r := &record.Release{
		Version: version, Digest: "sha256:" + version, Manifest: []record.ManifestEntry{{Path: "package.json"}},
		API: &api.Package{Name: "acme", Entities: map[string]*api.Entity{}, Objects: map[string]*api.Object{"Lid": {Name: "Lid"}}},
	}
	for i := range entities {
		token := fmt.Sprint("acme:box:Crate", i)
		r.API.Entities[token] = &api.Entity{Token: token, Docs: checksum([]byte(token))}
	}
	return r
}

func TestReleasesStoreWhatTheyShareOnce(t *testing.T) {
	dir, want := t.TempDir(), []*record.Release{release("1.0.0", 500), release("1.1.0", 501)}
	for _, r := range want {
		must(t, openRecords(t, dir).NewSaver().Put(r, ""))
	}
	records := openRecords(t, dir)
	got, err := records.Load(t.Context(), []*Entry{records.Entries["1.0.0"], records.Entries["1.1.0"]})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("the releases came back otherwise (%v)", err)
	}
	packs, ids := sitetest.Read(t, filepath.Join(records.dir, "packs")), records.Entries["1.1.0"].Packs
	if a, b := len(packs[ids[0]+".pack"]), len(packs[ids[1]+".pack"]); len(packs) != 2 || min(a, b)*20 > max(a, b) {
		t.Errorf("got %d packs, of %d and %d bytes", len(packs), a, b)
	}
}

func TestWriterSeesWhatReadersWill(t *testing.T) {
	dir, r := t.TempDir(), release("1.0.0", 1)
	r.Facts.License = "Caf\xe9"
	writer := openRecords(t, dir)
	must(t, writer.NewSaver().Put(r, ""))
	must(t, writer.PutPair(r, r, nil, []record.Finding{{File: "caf\xe9"}}, Counts))
	must(t, writer.PutSourceStatus(r.Version, SourceStatus{Status: record.Status{YankReason: "Caf\xe9"}}))
	must(t, writer.PutListing(Listing{Latest: "1.0.0"}))
	must(t, writer.PutListing(Listing{}))
	if !reflect.DeepEqual(writer, openRecords(t, dir)) {
		t.Errorf("got  %+v\nwant %+v", writer, openRecords(t, dir))
	}
}

func TestPairIsOfExactBytes(t *testing.T) {
	records, from, to := openRecords(t, t.TempDir()), release("1.0.0", 0), release("1.1.0", 0)
	files := []record.FileDiff{{Added: 1, Hunks: []record.Hunk{{NewStart: 1}}}}
	for _, detail := range []Detail{Counts, Lines} {
		must(t, records.PutPair(from, to, files, nil, detail))
		got, err := records.Pair(from, to).Files()
		if err != nil || got[0].Added != files[0].Added || (got[0].Hunks != nil) != (detail == Lines) {
			t.Errorf("detail %d: got %+v, %v", detail, got, err)
		}
	}
	from.Digest = "sha256:other"
	if records.Pair(from, to) != nil {
		t.Error("a pair was matched with other bytes")
	}
}

func TestStrayFilesAreNoDamage(t *testing.T) {
	dir := t.TempDir()
	releases := filepath.Join(openRecords(t, dir).dir, "releases")
	for _, name := range []string{"._1.0.0.release", "Thumbs.db", unfinished + "1"} {
		sitetest.Write(t, filepath.Join(releases, name), "")
	}
	if damaged := openRecords(t, dir).Damaged; len(damaged) > 0 {
		t.Errorf("got %v", damaged)
	}
	sitetest.CheckSame(t, releases, map[string]string{"._1.0.0.release": "", "Thumbs.db": ""})
}

func TestUnreadableFolderIsNotTakenForEmpty(t *testing.T) {
	s, err := Open(t.Context(), t.TempDir(), nil)
	must(t, err)
	defer s.Close()
	sitetest.Write(t, filepath.Join(s.dir, "records", "providers", "acme", "releases"), "no folder")
	if _, err := s.Records("acme"); err == nil {
		t.Error("the records opened")
	}
}

func TestWaitingForTheLock(t *testing.T) {
	dir := t.TempDir()
	holder, err := Open(t.Context(), dir, nil)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Open(ctx, dir, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}

	_, err = Open(t.Context(), dir, func() {
		sitetest.Write(t, holder.formatFile(), "3\n")
		must(t, holder.Close())
	})
	if format, _ := os.ReadFile(holder.formatFile()); !errors.Is(err, ErrNewerFormat) || string(format) != "3\n" {
		t.Errorf("upgraded meanwhile: got %v and the format %q", err, format)
	}
}

func TestALoaderReadsOnlyThePacksOfChunksThatItLacks(t *testing.T) {
	records := openRecords(t, t.TempDir())
	must(t, records.NewSaver().Put(release("1.0.0", 40), ""))
	must(t, records.NewSaver().Put(release("1.1.0", 41), ""))
	first, second := records.Entries["1.0.0"], records.Entries["1.1.0"]
	want, err := records.Load(t.Context(), []*Entry{second})
	must(t, err)

	loader := records.NewLoader()
	_, err = loader.Load(t.Context(), []*Entry{first})
	must(t, err)
	must(t, os.Remove(records.packPath(first.Packs[0])))
	if _, err := records.Load(t.Context(), []*Entry{second}); err == nil {
		t.Fatal("the second release does not need the first's pack")
	}
	if got, err := loader.Load(t.Context(), []*Entry{second}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the second release came back otherwise (%v)", err)
	}
}

// Permissions do not stop root, so a file stands where the store needs a folder.
func TestAStoreThatCannotBeWrittenSaysSoAtTheStart(t *testing.T) {
	dir := t.TempDir()
	sitetest.Write(t, filepath.Join(dir, "cache"), "")
	s, err := Open(t.Context(), dir, nil)
	must(t, err)
	defer s.Close()
	if err := s.StartWriting(); !strings.Contains(fmt.Sprint(err), "it must be writable even offline") {
		t.Errorf("got %v", err)
	}
}
