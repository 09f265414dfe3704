package site

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
)

// notFoundStyle is inline because 404.html is shown at any depth, where no relative link holds.
const notFoundStyle = ":root{color-scheme:light dark}body{font:1rem/1.6 system-ui,sans-serif;max-width:38rem;margin:12vh auto;padding:0 1rem;" +
	"background:Canvas;color:CanvasText}"

func notFoundPolicy() string {
	sum := sha256.Sum256([]byte(notFoundStyle))
	return frame.Policy + "; style-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

type notFoundView struct {
	Policy       string
	Style        template.CSS
	Site, Search frame.Link
	Providers    []frame.Link
}

func (s *site) writeNotFound(out *output.Section, summaries []*overview.Summary) error {
	if s.BaseURL == "" {
		return nil
	}
	to := func(text, name string) frame.Link {
		return frame.Link{Text: text, Href: template.URL(s.Absolute(name))}
	}
	view := notFoundView{
		Policy: notFoundPolicy(), Style: notFoundStyle, Site: to(s.Title, address.Home), Search: to("Search", address.Search),
	}
	for _, summary := range summaries {
		view.Providers = append(view.Providers, to(string(summary.Name), summary.Name.Index()))
	}
	return s.Execute(out, address.NotFound, "notfound", "notfound.html", view)
}

const headers = `/*
  Content-Security-Policy: %s; frame-ancestors 'none'
  X-Content-Type-Options: nosniff
  X-Frame-Options: DENY
  Referrer-Policy: strict-origin-when-cross-origin
  Permissions-Policy: camera=(), geolocation=(), microphone=()
/%s/*
  Cache-Control: public, max-age=31536000, immutable
`

// writeHostFiles writes what Netlify and GitHub Pages read. Each host ignores the other's.
func (s *site) writeHostFiles(out *output.Section, summaries []*overview.Summary) error {
	var redirects []byte
	for _, summary := range summaries {
		// The "!" makes a rule win over latest/index.html, which is there for other hosts and for file://.
		if latest := summary.Latest(); latest != nil {
			redirects = fmt.Appendf(redirects, "/%[1]slatest /%[2]s 302!\n/%[1]slatest/* /%[2]s:splat 302!\n", summary.Name.Dir(), latest.Address())
		}
	}
	return errors.Join(
		out.Write("_headers", fmt.Appendf(nil, headers, notFoundPolicy(), config.AssetsFolder)),
		out.Write("_redirects", redirects),
		out.Write(".nojekyll", nil),
	)
}
