// Package site renders histories as static pages. It has the pages about the whole site; a provider's are those of the
// packages release, timeline and overview. Each kind of page has a view struct and a template, which gets finished
// values and links.
//
// A site is a function of the configuration and the store: the same inputs give the same bytes, and no build time.
// A page holds nothing that a later release would change, such as the latest version, unless it is about that.
//
// Each type whose name ends in Input is all that some pages are rendered from, and a page is rendered again only if its
// input changed. To show something new, add a field to the input; output.Render takes it into account.
package site

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
	"github.com/annals-archive/annals/generator/internal/site/theme"
	"github.com/annals-archive/annals/generator/internal/site/userpages"
)

// Input is everything that a site is made from.
type Input struct {
	Config  *config.Config
	Content *userpages.Set
	// Outline lists a provider's releases. The site loads them only if their pages are not already in the folder.
	Outline func(config.Provider) *history.Outline
}

// site renders the pages that are about all providers. They are few, and every build renders them.
type site struct {
	frame.Site
	own        *userpages.Set
	themeFiles map[string][]byte
}

// Render writes the whole site into a folder. A provider that cannot be rendered keeps its last pages, and has an error among
// failures.
func Render(ctx context.Context, in Input, out *output.Folder) (failures []error, err error) {
	look, err := theme.Load(in.Config.Theme)
	if err != nil {
		return nil, err
	}
	s := &site{own: in.Content, themeFiles: look.Files, Site: frame.Site{
		Title: in.Config.Title, BaseURL: in.Config.BaseURL, Compress: in.Config.Compress, Links: in.Config.Theme.Links,
		Script: look.Script, Logo: look.Logo, Stylesheets: look.Stylesheets,
	}}
	var summaries []*overview.Summary
	var failed []address.Provider
	for _, p := range in.Config.Providers {
		var rendered *overview.Summary
		err := out.Attempt(ctx, p.Name, func() (err error) {
			rendered, err = s.renderProvider(ctx, out.Section, p, in.Outline(p))
			return err
		})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: it keeps the pages of the last build, as far as those are at hand: %w", p.Name, err))
			failed = append(failed, address.Provider(p.Name))
			if !out.KeepLast(p.Name, &rendered) {
				continue
			}
		}
		summaries = append(summaries, rendered)
	}
	for _, write := range []func(*output.Section, []*overview.Summary) error{
		s.writeShared, s.writeHome, s.writePages, s.writeSearch, s.writeFeeds, s.writeNotFound, s.writeHostFiles,
	} {
		if err := write(out.Section, summaries); err != nil {
			return failures, err
		}
	}
	// Even if the cache is gone, the pages in the folder stay, and so do the scripts and styles that they may load.
	for _, at := range failed {
		out.Spare(func(name string) bool {
			return strings.HasPrefix(name, at.Dir()) || strings.HasPrefix(name, config.AssetsFolder+"/")
		})
	}
	return failures, s.writeSitemap(out)
}

func (s *site) writeShared(out *output.Section, _ []*overview.Summary) error {
	files := maps.Clone(s.themeFiles)
	for name, path := range s.own.Attachments {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files[name] = data
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := out.Write(name, files[name]); err != nil {
			return err
		}
	}
	return nil
}
