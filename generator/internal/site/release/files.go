package release

import (
	"bytes"
	"errors"
	"html/template"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/site/diffpage"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

type filesView struct {
	Header         releaseHeader
	Added, Removed int
	Notice         string        // why there are no lines, if there are none
	List           template.HTML // of all files on the first page, and of its own on a later one
	Sections       []fileSection
	Pages          []frame.Link // the current one has no Href; empty if there is only one
	// A later page leads to the first, and borrows its list from a script.
	First, WholeList template.URL
}

type fileSection struct {
	ID, Name, FromName string
	Continued          bool // from the page before
	Status             string
	Counts, Lines      template.HTML
}

// writeFiles writes each page while it lays out the next.
func (j *job) writeFiles(out *output.Section) (err error) {
	var writing errgroup.Group
	writing.SetLimit(1)
	defer func() { err = errors.Join(err, writing.Wait()) }()
	added, removed := 0, 0
	for _, f := range j.files {
		added, removed = added+f.Added, removed+f.Removed
	}
	for diffs := range j.layout.Pages() {
		pg := j.NewPage(j.linesAddress(diffs.Number), "files", "Files of "+j.Name+" "+j.r.Version,
			phrase.Count(len(j.files), "file")+" changed in "+j.Name+" "+j.r.Version+".")
		view := filesView{Header: j.header(pg), Notice: j.filesNotice(), Added: added, Removed: removed}
		var listed []*diffpage.File
		for _, section := range diffs.Sections {
			listed = append(listed, section.File)
			view.Sections = append(view.Sections, fileSection{
				ID: section.Anchor(), Name: plaintext.Printable(section.Path), FromName: plaintext.Printable(section.From),
				Continued: section.Continued, Status: statusTag(section.File), Counts: lineCounts(section.File), Lines: section.HTML,
			})
		}
		if diffs.Number == 1 {
			listed = j.layout.Files
		} else {
			view.First, view.WholeList = pg.To(j.linesAddress(1), ""), pg.To(j.At.Release(j.r.Version).FileList(), "")
		}
		var list bytes.Buffer
		if err := frame.Templates()["files"].ExecuteTemplate(&list, "file-list", j.fileGroups(pg, diffs.Number, listed)); err != nil {
			return err
		}
		view.List, view.Pages = template.HTML(list.String()), j.pageLinks(pg, diffs)
		writing.Go(func() error { return parallel.Recover(func() error { return j.WritePage(out, pg, view) }) })
		if diffs.Number == 1 && !diffs.Last {
			if err := j.lendList(out, list.Bytes()); err != nil {
				return err
			}
		}
	}
	return nil
}

// lendList writes the first page's list of files where the later pages can load it.
func (j *job) lendList(out *output.Section, list []byte) error {
	script, err := bulk.Parcel(list)
	if err != nil {
		return err
	}
	return out.Write(j.At.Release(j.r.Version).FileList(), script)
}

func (j *job) filesNotice() string {
	switch {
	case j.r.From == nil:
		return "This is the earliest archived release, so there is nothing to compare its files with."
	case j.r.FilesLost():
		return "Which files changed is not known: the archive has lost a record of one of the two releases."
	case len(j.files) == 0:
		return "No file changed."
	case j.r.Detail() == 0:
		return "The lines cannot be shown: one of the two packages could no longer be had. The list comes from their archived file hashes."
	case !j.showsLines || j.r.Detail() < store.Lines:
		return "This site keeps no line diffs for this release. The annals diff command prints them, with --format patch."
	}
	return ""
}

// pageLinks returns the page's number between links to its neighbours.
func (j *job) pageLinks(pg *frame.Page, diffs diffpage.Page) []frame.Link {
	n := diffs.Number
	if n == 1 && diffs.Last {
		return nil
	}
	links := []frame.Link{{Text: strconv.Itoa(n)}}
	if n > 1 {
		links = slices.Insert(links, 0, frame.Link{Text: "← " + strconv.Itoa(n-1), Href: pg.To(j.linesAddress(n-1), "")})
	}
	if !diffs.Last {
		links = append(links, frame.Link{Text: strconv.Itoa(n+1) + " →", Href: pg.To(j.linesAddress(n+1), "")})
	}
	return links
}
