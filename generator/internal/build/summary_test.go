package build

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

func TestSummary(t *testing.T) {
	s := &Summary{Releases: 1200, New: 1, Written: 2}
	s.measure(&config.Config{Providers: []config.Provider{{Name: "acme"}, {Name: "con"}}}, []output.File{
		{Path: "index.html", Size: 1000}, {Path: "acme/1.0.0/changes.json", Size: 2000}, {Path: "~63on/1.0.0/files/2.html", Size: 5000},
	})
	const want = "1,200 releases (1 new), 2 pages, 8 kB; 2 files written\n" +
		"  by provider: con 5 kB, acme 2 kB\n  by kind: line diffs 5 kB, releases 2 kB, other 1 kB"
	if s.String() != want {
		t.Errorf("got\n%s\nwant\n%s", s, want)
	}
}

func TestSummaryNamesOnlyTheLargestProviders(t *testing.T) {
	s := &Summary{Pages: 1}
	for i := range 200 {
		s.ByProvider = append(s.ByProvider, Size{fmt.Sprint("p", i), 1000})
	}
	if want := "p8 1 kB, p9 1 kB, and 190 kB for 190 more\n"; !strings.Contains(s.String(), want) {
		t.Errorf("got\n%s\nwant it to hold %q", s, want)
	}
}

func TestHostWarnings(t *testing.T) {
	assets := func(n int) (files []output.File) {
		for i := range n {
			files = append(files, output.File{Path: fmt.Sprint("assets/", i)})
		}
		return files
	}
	for _, test := range []struct {
		files  []output.File
		packed bool
		want   string
	}{
		{append(assets(54_000), output.File{Path: "acme/1.0.0/index.html", Size: 1e9}), false, ""},
		{assets(54_002), false, "the folder assets has more than"},
		{[]output.File{{Path: "acme/1.0.0/files/2.html", Size: 2e9}}, true, "1 GB; for acme, keep line diffs for the newest"},
		{[]output.File{{Path: "acme/1.0.0/index.html", Size: 2e9}}, false, "`pack: true`; or, for acme, archive fewer releases"},
	} {
		s := &Summary{}
		s.measure(&config.Config{Providers: []config.Provider{{Name: "acme"}}}, test.files)
		if got := hostWarnings(s, test.files, test.packed); len(got) != min(len(test.want), 1) || !strings.Contains(fmt.Sprint(got), test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
