package site

import (
	"cmp"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// searchedText bounds the text of one page in the index, which every search loads.
const searchedText = 20_000

// directoryInput is all that the search's directory is made from.
type directoryInput struct {
	catalogues map[string]search.Script // each is named by its hash, so it stands for the listing
	listings   cache.Unhashed[map[string]search.Listing]
}

func (in *directoryInput) render(out *output.Section) ([]search.Script, error) {
	var scripts []search.Script
	for i, leaf := range search.NewDirectory(in.listings.Value) {
		// No provider can have this folder's name.
		script, err := frame.WriteSizedData(out, address.ProviderData(config.SearchFolder, "search", strconv.Itoa(i)), leaf)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script)
	}
	return scripts, nil
}

func (s *site) writeSearch(out *output.Section, summaries []*overview.Summary) error {
	catalogues, listings := map[string]search.Script{}, map[string]search.Listing{}
	for _, summary := range summaries {
		catalogues[string(summary.Name)], listings[string(summary.Name)] = summary.Search.Catalogue, summary.Search
	}
	directory := &directoryInput{catalogues, cache.NewUnhashed(listings)}
	leaves, err := output.Render(out, address.SearchIndex, directory, (*directoryInput).render)
	if err != nil {
		return err
	}
	index := search.NewIndex(leaves)
	published := map[string]string{address.Home: s.Title}
	for _, summary := range summaries {
		index.Providers = append(index.Providers, search.Provider{
			Name: string(summary.Name), Dir: summary.Name.Dir(), Catalogue: summary.Search.Catalogue,
		})
		published[summary.Name.Index()] = string(summary.Name)
		for _, r := range summary.Releases {
			published[r.Address().Index()] = "Notes on " + string(summary.Name) + " " + r.Version
		}
	}
	for _, own := range s.own.Pages {
		if title, ok := published[own.Address]; ok || own.Standalone {
			index.Pages = append(index.Pages, search.Page{
				Title: cmp.Or(own.Title, title), Href: own.Address, Text: plaintext.Clip(own.Text, searchedText),
			})
		}
	}
	if err := frame.WriteData(out, address.SearchIndex, index); err != nil {
		return err
	}
	pg := &frame.Page{Address: address.Search, Template: "search", Title: "Search", Description: "Search every resource, property and version."}
	return s.WritePage(out, pg, pg.To(address.Home, ""))
}
