package parts

import (
	"cmp"
	"html/template"
	"net/url"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/forge"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// NoteRow is the view of the "note" template, which releases and timelines share.
type NoteRow struct {
	ID     string
	Topic  *phrase.Topic
	Remark string        // that it is about a service, or was reverted
	Title  string        // of a guide's section
	Gist   template.HTML // stands for a long one until it is unfolded
	Quote  template.HTML
	Author string
	Source frame.Link // with no Href where the repository's address is unknown
	Links  []frame.Link
	Self   template.URL
}

// NewNoteRow returns the view of a note that came with a release.
func NewNoteRow(r *history.Stored, note record.Note) NoteRow {
	repository := forge.At(r.Repository(note.Source))
	row := NoteRow{
		Topic: phrase.TopicOfNote(note), Gist: markup.Sentence(phrase.Gist(note)),
		Title: noteTitle(note), Author: phrase.NoteAuthor(note), Source: noteSource(repository, note),
		Quote: markup.Quote(withoutLoneBullet(note.Text), func(link string) string { return repository.Resolve(note.Ref, note.File, link) }),
	}
	if row.Title == markup.Text(note.Text) { // a section of nothing but its heading
		row.Title = ""
	}
	if note.RevertedIn != "" {
		row.Remark = phrase.RevertedIn + plaintext.OneLine(note.RevertedIn)
	}
	return row
}

// withoutLoneBullet makes a paragraph of a list with one line.
func withoutLoneBullet(markdown string) string {
	if strings.Contains(markdown, "\n") {
		return markdown
	}
	return strings.TrimPrefix(strings.TrimPrefix(markdown, "- "), "* ")
}

func noteTitle(note record.Note) string {
	if !phrase.HasTitle(note) {
		return ""
	}
	return plaintext.OneLine(note.Section)
}

// noteSource leads to the file or commit that a note is quoted from, or else to its repository.
func noteSource(repository forge.Repository, note record.Note) frame.Link {
	text, href := path.Base(note.File), repository.File(note.Ref, note.File)
	if href != "" && note.Anchor != "" {
		href += (&url.URL{Fragment: note.Anchor}).String()
	}
	if note.File == "" {
		text, href = "commit "+note.Ref[:min(len(note.Ref), 7)], repository.Commit(note.Ref)
	}
	return frame.Link{Text: plaintext.OneLine(text), Href: template.URL(cmp.Or(href, repository.Page))}
}

// NoteAnchor returns a note's anchor on the page of its release.
func NoteAnchor(note record.Note) string {
	return address.NoteAnchor(string(note.Source), note.Version, note.Section, note.Text)
}

// NoteText returns a note's title and words, as text.
func NoteText(note record.Note) string {
	title, text := noteTitle(note), markup.Text(note.Text)
	if title == "" || title == text {
		return text
	}
	return title + ": " + text
}
