package release

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/diffpage"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// fileGroup is the view of the "file-list" template.
type fileGroup struct {
	Title   string
	Count   int
	Open    bool
	Folders []folder
}

type folder struct {
	Name  string
	Files fileRows
}

type fileRow struct {
	FromID string // the anchor of its former path
	*diffpage.File
	ID   string // its anchor, unless its diff is on the page and has that
	Name string
	Href template.URL
	Note string
	// Onward says where its lines go on, for assets/src/files/list.ts: "4.html,120,131 5.html,…".
	Onward string
}

var groupTitles = [...]string{
	diffpage.APIFiles: "API files", diffpage.OtherFiles: "Other files", diffpage.UnrenderedFiles: "Counted, not shown",
}

var omissions = map[record.Omission]string{record.Generated: "generated", record.Binary: "binary"}

func (j *job) fileGroups(pg *frame.Page, current int, files []*diffpage.File) []fileGroup {
	var groups []fileGroup
	for i, f := range files {
		fresh := i == 0 || f.Group() != files[i-1].Group()
		if fresh {
			groups = append(groups, fileGroup{Title: groupTitles[f.Group()], Open: f.Group() != diffpage.UnrenderedFiles || i == 0})
		}
		group := &groups[len(groups)-1]
		if fresh || f.Folder() != files[i-1].Folder() {
			group.Folders = append(group.Folders, folder{Name: plaintext.Printable(f.Folder())})
		}
		row := fileRow{File: f, Name: plaintext.Printable(f.Path[len(f.Folder()):]), Note: omissions[f.Omitted]}
		if f.Page != 0 {
			row.Href = pg.To(j.linesAddress(max(f.Page, current)), f.Anchor())
		} else if f.From != "" {
			row.Note = "from " + plaintext.Printable(f.From)
		}
		if current == 1 && f.Page != 1 {
			row.ID = f.Anchor()
		}
		if current == 1 {
			row.Onward = j.onward(pg, f)
		}
		if current == 1 && f.From != "" && j.layout.IsGone(f.From) {
			row.FromID = address.FileAnchor(f.From)
		}
		in := &group.Folders[len(group.Folders)-1]
		in.Files = append(in.Files, row)
		group.Count++
	}
	return groups
}

func (j *job) onward(pg *frame.Page, f *diffpage.File) string {
	var turns []string
	for _, turn := range f.Turns {
		turns = append(turns, fmt.Sprintf("%s,%d,%d", pg.To(j.linesAddress(turn.Page), ""), turn.Old, turn.New))
	}
	return strings.Join(turns, " ")
}

// fileRows are written here rather than by a template: a long history lists hundreds of thousands.
type fileRows []fileRow

// HTML returns the rows as list items.
func (rows fileRows) HTML() template.HTML {
	return frame.WriteRows(func(w *frame.RowWriter) {
		for _, row := range rows {
			writeFile(w, row)
		}
	})
}

func writeFile(w *frame.RowWriter, row fileRow) {
	w.Raw("<li")
	w.ID(row.ID)
	w.Attribute("data-turns", row.Onward)
	w.Raw(">")
	if row.Href != "" {
		w.Link(frame.Link{Text: row.Name, Href: row.Href})
	} else {
		w.Wrap("<span>", row.Name, "</span>")
	}
	if row.FromID != "" {
		w.Raw("<em")
		w.ID(row.FromID)
		w.Wrap(">renamed from ", row.From, "</em>")
	} else {
		w.Wrap("<em>", statusTag(row.File), "</em>")
	}
	w.Wrap("<em>", row.Note, "</em>")
	w.Raw(string(lineCounts(row.File)), "</li>")
}

// statusTag is empty for a file that merely changed.
func statusTag(f *diffpage.File) string {
	if f.Status == record.FileChanged {
		return ""
	}
	return string(f.Status)
}

func lineCounts(f *diffpage.File) (counts template.HTML) {
	if f.Added > 0 {
		counts += template.HTML(`<span class="plus">+` + strconv.Itoa(f.Added) + "</span>")
	}
	if f.Removed > 0 {
		counts += template.HTML(`<span class="minus">−` + strconv.Itoa(f.Removed) + "</span>")
	}
	return counts
}
