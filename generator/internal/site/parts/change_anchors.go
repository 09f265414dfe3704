package parts

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// ChangeAnchors tells apart the changes that one release made at one place. The gravest has the path's own anchor, and
// the others are known by their kind; so is any change to an entity itself, whose anchor is that of all its rows.
// An anchor follows from the entity's changes alone, so a timeline finds the same one as the release's page.
type ChangeAnchors map[changeIdentity]string

type changeIdentity struct {
	changePlace
	kind          record.Kind
	before, after string
}

type changePlace struct {
	token string
	side  api.Side
	path  string
}

func identify(c *record.Change, side api.Side) changeIdentity {
	return changeIdentity{changePlace{c.Token, side, c.Path}, c.Kind, c.Before, c.After}
}

// NewChangeAnchors returns the anchors of one release's changes.
func NewChangeAnchors(changes []record.Change) ChangeAnchors {
	byPlace := map[changePlace][]*record.Change{}
	for i := range changes {
		c := &changes[i]
		place := changePlace{c.Token, c.Side, c.Path}
		byPlace[place] = append(byPlace[place], c)
	}
	anchors := ChangeAnchors{}
	for place, rivals := range byPlace {
		slices.SortStableFunc(rivals, func(a, b *record.Change) int {
			return cmp.Compare(phrase.TopicOf(*a).Rank(), phrase.TopicOf(*b).Rank())
		})
		if place.path != "" {
			rivals = rivals[1:]
		}
		counts := map[record.Kind]int{}
		for _, c := range rivals {
			counts[c.Kind]++
			anchor := address.ChangeAnchor(c.Token, string(c.Side), c.Path)
			anchors[identify(c, c.Side)] = address.KindAnchor(anchor, string(c.Kind), counts[c.Kind])
		}
	}
	return anchors
}

// Of returns the anchor of a change, or of its twin on another side.
func (a ChangeAnchors) Of(c *record.Change, side api.Side) string {
	if anchor, shared := a[identify(c, side)]; shared {
		return anchor
	}
	return address.ChangeAnchor(c.Token, string(side), c.Path)
}
