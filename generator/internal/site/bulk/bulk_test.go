package bulk_test

import (
	"html/template"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

var m bulk.Marks

// text is a paragraph that has a name, and takes a percentage of the budget.
func text(name string, percent int) template.HTML {
	return template.HTML("<p id=" + name + ">" + strings.Repeat(".", percent*bulk.Budget/100) + "</p>")
}

var (
	names = regexp.MustCompile(`<p id=(\w+)>`)
	marks = regexp.MustCompile(`<!--.*?-->`)
	folds = strings.NewReplacer(`<details class="fold"><summary>a &lt;label&gt;</summary>`, "", "</details>", "")
)

func TestWhatStaysOnAPage(t *testing.T) {
	shown := m.Shown("a <label>")
	for name, c := range map[string]struct {
		page    template.HTML
		pack    bool
		stays   string
		parcels int
	}{
		"all that fits":          {m.Lines() + text("a", 1) + m.End() + m.Folded() + text("b", 1) + m.End(), false, "a b", 0},
		"no lines under pack":    {m.Lines() + text("a", 1) + m.End() + m.Folded() + text("b", 1) + m.End(), true, "b", 1},
		"lines within lines":     {m.Lines() + text("a", 1) + m.Lines() + text("b", 1) + m.End() + m.End(), true, "", 1},
		"many nested under pack": {m.Nested() + text("a", 1) + m.End() + m.Folded() + text("b", 1) + m.End(), true, "b", 1},
		"few nested under pack":  {m.Nested() + text("a", 0) + text("b", 0) + m.End(), true, "a b", 0},
		"nested without pack":    {m.Nested() + text("a", 1) + m.End(), false, "a", 0},
		"the smaller fold":       {m.Folded() + text("a", 40) + m.End() + m.Folded() + text("b", 70) + m.End(), false, "a", 1},
		"what is shown":          {shown + text("a", 90) + m.Folded() + text("b", 20) + m.End() + m.End(), false, "a", 1},
		"a break's list":         {m.LastResort() + text("a", 90) + m.End() + shown + text("b", 20) + m.End(), false, "a", 1},
		"the break, at the last": {text("a", 90) + m.LastResort() + text("b", 20) + m.End(), false, "a", 1},
		"only what is unmarked":  {text("a", 95) + shown + text("b", 60) + m.End() + m.Folded() + text("c", 60) + m.End(), false, "a", 2},
	} {
		files, err := bulk.Split(bulk.File{Address: "acme/index.html", Data: []byte(c.page)}, c.pack)
		if err != nil {
			t.Fatal(err)
		}
		site := fstest.MapFS{}
		for _, file := range files {
			site[file.Address] = &fstest.MapFile{Data: file.Data}
		}
		page := site["acme/index.html"].Data
		var stays []string
		for _, match := range names.FindAllSubmatch(page, -1) {
			stays = append(stays, string(match[1]))
		}
		if !slices.Equal(stays, strings.Fields(c.stays)) || len(page) > bulk.Budget || len(files)-1 != c.parcels {
			t.Errorf("%s: %q stay, in %d bytes, beside %d parcels", name, stays, len(page), len(files)-1)
		}
		whole, err := sitetest.WholePage(site, "acme/index.html")
		if err != nil || folds.Replace(whole) != marks.ReplaceAllString(string(c.page), "") {
			t.Errorf("%s: the page and its parcels are not what was rendered (%v)", name, err)
		}
	}
}

func TestMarksMustBeInPairs(t *testing.T) {
	for _, page := range []template.HTML{m.Folded(), m.End(), m.End() + m.Lines()} {
		if _, err := bulk.Split(bulk.File{Address: "index.html", Data: []byte(page)}, false); err == nil {
			t.Errorf("%s was accepted", page)
		}
	}
}
