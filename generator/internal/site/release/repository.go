package release

import (
	"html/template"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/forge"
	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// repositoryLinks lead to the repository that a release's package names, and to its tags there where they are known.
func repositoryLinks(r *history.Step) []frame.Link {
	repository := forge.At(r.Repository(record.FromProvider))
	var links []frame.Link
	add := func(text, href string) {
		if href != "" {
			links = append(links, frame.Link{Text: text, Href: template.URL(href)})
		}
	}
	add(repository.Name(), repository.Page)
	if tag := tagOf(r.Stored); tag != "" {
		add("Release "+tag, repository.Release(tag))
		if base := tagOf(r.From); base != "" {
			add("Commits since "+base, repository.Compare(base, tag))
		}
	}
	return links
}

// tagOf returns the name that Pulumi's tools give a release's tag. It is empty where the repository was seen to have
// none, and for a prerelease: most have no tag, and Python spells their versions otherwise.
func tagOf(r *history.Stored) string {
	if r == nil || r.Number.Prerelease() || r.Tag != nil && r.Tag.Commit == "" {
		return ""
	}
	return "v" + r.Version
}
