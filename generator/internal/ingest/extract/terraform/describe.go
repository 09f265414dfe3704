package terraform

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A description on the wrong argument is worse than none. So a list goes only to the blocks that it fits, and an argument
// that two lists describe differently takes neither's words.

// holder is a member that holds others, and its dotted path.
type holder struct {
	*member
	path string
}

// describe gives the members of an entity the descriptions that the page has for them.
func (p *page) describe(entity *member) {
	if len(p.lists) == 0 {
		return
	}
	holders := holdersIn(holder{member: entity}, nil)
	claims := map[*member][]string{}
	for _, l := range p.lists {
		for _, h := range l.described(holders) {
			for _, it := range l.items {
				if m := h.inside[it.name]; m != nil {
					if text := it.text(m); text != "" && !slices.Contains(claims[m], text) {
						claims[m] = append(claims[m], text)
					}
				}
			}
		}
	}
	for m, texts := range claims {
		if len(texts) == 1 {
			m.Docs = texts[0]
		}
	}
}

// holdersIn appends a holder and all those inside it.
func holdersIn(h holder, all []holder) []holder {
	all = append(all, h)
	for _, name := range slices.Sorted(maps.Keys(h.inside)) {
		if m := h.inside[name]; m.inside != nil {
			all = holdersIn(holder{m, strings.TrimPrefix(h.path+"."+name, ".")}, all)
		}
	}
	return all
}

// described returns the holders whose members a list describes. The first of all is the entity.
func (l *list) described(all []holder) []holder {
	if len(l.items) == 0 {
		return nil
	}
	named := those(all, func(h holder) bool {
		return l.top && h.path == "" || slices.ContainsFunc(l.blocks, func(name string) bool { return strings.HasSuffix("."+h.path, "."+name) })
	})
	exact := those(named, func(h holder) bool { return strings.ReplaceAll(h.path, ".", "_") == l.anchor })
	if len(exact) == 1 {
		named = exact
	}
	// A page may list a few members that this build of the provider lacks, such as those of its beta.
	if len(named) == 1 {
		return those(named, func(h holder) bool { return 2*l.fit(h) >= len(l.items) })
	}
	whole := func(h holder) bool { return l.fit(h) == len(l.items) }
	if len(named) > 1 {
		// Of several blocks with one name, those that have just these members are meant if there are any.
		if same := those(named, func(h holder) bool { return whole(h) && len(h.inside) == len(l.items) }); len(same) > 0 {
			return same
		}
		return those(named, whole)
	}
	if fitting := those(all, whole); len(fitting) == 1 && len(l.items) > 1 {
		return fitting
	}
	return nil
}

// fit counts the items that a holder has.
func (l *list) fit(h holder) (count int) {
	for _, it := range l.items {
		if h.inside[it.name] != nil {
			count++
		}
	}
	return count
}

func those(holders []holder, test func(holder) bool) (kept []holder) {
	for _, h := range holders {
		if test(h) {
			kept = append(kept, h)
		}
	}
	return kept
}

// restated matches an opening that says only what the schema does: "(Optional)", "(Block List, Max: 1)".
var restated = regexp.MustCompile(`^\((?:(?:Required|Optional|Output|Computed|Sensitive|String|Number|Boolean|Dynamic|Object|Block|Attributes|` +
	`List|Set|Map|of|Min:|Max:|\d+)[, ]*)+\)[\s:-]*`)

// text returns an item as the description of a member. A block's leaves out the items inside it.
func (it *item) text(m *member) string {
	lines := it.lines
	if m.inside != nil {
		lines = lines[:it.own]
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	return strings.Clone(text[len(restated.FindString(text)):])
}
