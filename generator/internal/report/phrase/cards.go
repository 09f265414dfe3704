package phrase

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Item is a row with the notes that stand under it, or a note by itself.
type Item struct {
	Topic *Topic
	Row   *Row
	Notes []*record.Note
}

// Card is all that a page has on one entity. With no Token, it is on a Service, on the whole provider, or on many entities.
type Card struct {
	Token, Service string
	Name           string
	Kind           api.EntityKind
	// Open and Lesser are the items of the open topics and of the others, gravest first.
	Open, Lesser []Item
}

// Arrangement is changes and notes by what they are about. assets/src/compare/cards.ts makes the same for the compare page.
type Arrangement struct {
	// Provider has the provider's settings, and the notes that name neither an entity nor a service.
	Provider *Card
	// Guide is the general sections of upgrade guides, in their own order.
	Guide []*record.Note
	// Cards are those with something open, gravest first. Quiet are the others, by name.
	Cards, Quiet []*Card
	Counts       Counts
}

// The names of the cards that are on no one entity.
const (
	wholeProvider = "The whole provider"
	manyEntities  = "On many resources or functions"
)

// Arrange puts sorted changes and notes on cards. entity returns one that a note names.
func Arrange(changes []record.Change, topicOf func(record.Change) *Topic, notes []record.Note, entity func(token string) *api.Entity) *Arrangement {
	d := deck{Arrangement: &Arrangement{Provider: &Card{Name: wholeProvider}, Counts: Counts{}}, byKey: map[string]*Card{}, renamed: map[string]string{}}
	for _, c := range changes {
		if c.Kind == record.Renamed {
			d.renamed[c.Before] = c.Token
		}
	}
	byTopic, busy := rowsByTopic(Rows(changes), topicOf), map[string]bool{}
	// A resource that has a card anyway keeps the rows that it shares with many.
	for topic, rows := range byTopic {
		if d.Counts[topic.ID] = len(rows); topic.Open {
			_, own := foldEntities(rows, nil)
			for _, row := range own {
				busy[row.Token] = true
			}
		}
	}
	for _, note := range notes {
		for _, token := range d.tokensOf(&note) {
			busy[token] = busy[token] || TopicOfNote(note).Open
		}
	}
	for i := range Topics {
		d.addRows(&Topics[i], byTopic[&Topics[i]], busy)
	}
	for i := range notes {
		d.Counts[TopicOfNote(notes[i]).ID]++
	}
	for _, note := range gravestFirst(notes) {
		d.addNote(note, entity)
	}
	d.sort()
	return d.Arrangement
}

// OneCard returns the card of one entity's sorted changes and notes.
func OneCard(changes []record.Change, notes []record.Note) *Card {
	card := &Card{}
	for topic, rows := range rowsByTopic(Rows(changes), TopicOf) {
		card.addRows(topic, foldPaths(rows))
	}
	card.sort()
	for _, note := range gravestFirst(notes) {
		card.addNote(note)
	}
	card.sort()
	return card
}

func rowsByTopic(rows []Row, topicOf func(record.Change) *Topic) map[*Topic][]Row {
	byTopic := map[*Topic][]Row{}
	for _, row := range rows {
		topic := topicOf(row.Change)
		byTopic[topic] = append(byTopic[topic], row)
	}
	return byTopic
}

func gravestFirst(notes []record.Note) []*record.Note {
	sorted := make([]*record.Note, len(notes))
	for i := range notes {
		sorted[i] = &notes[i]
	}
	slices.SortStableFunc(sorted, func(a, b *record.Note) int { return TopicOfNote(*a).Rank() - TopicOfNote(*b).Rank() })
	return sorted
}

// deck is an Arrangement in the making.
type deck struct {
	*Arrangement
	byKey   map[string]*Card
	renamed map[string]string // a former token → the new
}

// tokensOf returns those of the cards on which a note goes.
func (d deck) tokensOf(note *record.Note) (tokens []string) {
	for _, token := range note.Tokens {
		if token = cmp.Or(d.renamed[token], token); !slices.Contains(tokens, token) {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// card returns the one like a given card, which it adds if there is none.
func (d deck) card(like Card) *Card {
	if like.Kind == api.Provider {
		d.Provider.Token = like.Token
		return d.Provider
	}
	key := like.Token + " " + like.Service
	if d.byKey[key] == nil {
		d.byKey[key] = &like
	}
	return d.byKey[key]
}

func (c *Card) itemsOf(topic *Topic) *[]Item {
	if topic.Open {
		return &c.Open
	}
	return &c.Lesser
}

func (d deck) addRows(topic *Topic, rows []Row, busy map[string]bool) {
	shared, own := foldEntities(rows, busy)
	if len(shared) > 0 {
		d.card(Card{Name: manyEntities}).addRows(topic, shared)
	}
	for _, rows := range byEntity(own) {
		d.card(Card{Token: rows[0].Token, Name: rows[0].Name(), Kind: rows[0].Entity}).addRows(topic, foldPaths(rows))
	}
}

func (c *Card) addRows(topic *Topic, rows []Row) {
	items := c.itemsOf(topic)
	start := len(*items)
	for i := range rows {
		*items = append(*items, Item{Topic: topic, Row: &rows[i]})
	}
	slices.SortStableFunc((*items)[start:], func(a, b Item) int { return a.Row.urgency() - b.Row.urgency() })
}

// urgency puts the rows about what a program sets or names before those about what it reads.
func (r *Row) urgency() int {
	if r.When == record.Read {
		return 1
	}
	return 0
}

func (d deck) addNote(note *record.Note, entity func(string) *api.Entity) {
	switch {
	case note.Service != "":
		d.card(Card{Service: note.Service, Name: note.Service}).addNote(note)
	case len(note.Tokens) > 0:
		for _, token := range d.tokensOf(note) {
			d.card(Card{Token: token, Name: entity(token).Spelling(), Kind: entity(token).Kind}).addNote(note)
		}
	case note.Class == record.GuideNote:
		d.Guide = append(d.Guide, note)
	default:
		d.Provider.addNote(note)
	}
}

// addNote puts a note under the first row whose property it names, or else by itself.
func (c *Card) addNote(note *record.Note) {
	topic := TopicOfNote(*note)
	items := c.itemsOf(topic)
	for _, name := range note.Properties {
		i := slices.IndexFunc(*items, func(item Item) bool { return item.Row != nil && item.Row.Path == name })
		if i < 0 {
			i = slices.IndexFunc(*items, func(item Item) bool { return item.Row != nil && api.LastName(item.Row.Path) == name })
		}
		if i >= 0 {
			(*items)[i].Notes = append((*items)[i].Notes, note)
			return
		}
	}
	*items = append(*items, Item{Topic: topic, Notes: []*record.Note{note}})
}

// rank returns that of the gravest topic in an item.
func (item Item) rank() int {
	if len(item.Notes) > 0 {
		return min(item.Topic.Rank(), TopicOfNote(*item.Notes[0]).Rank())
	}
	return item.Topic.Rank()
}

var kindOrder = map[api.EntityKind]int{api.Function: 1, api.DataSource: 1, api.Ephemeral: 1, api.Export: 2}

func (d deck) sort() {
	d.Provider.sort()
	for _, card := range d.byKey {
		if card.sort(); len(card.Open) > 0 {
			d.Cards = append(d.Cards, card)
		} else {
			d.Quiet = append(d.Quiet, card)
		}
	}
	byName := func(a, b *Card) int {
		named := func(c *Card) int { return min(len(c.Token)+len(c.Service), 1) }
		return cmp.Or(named(a)-named(b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Token, b.Token))
	}
	slices.SortFunc(d.Quiet, byName)
	slices.SortFunc(d.Cards, func(a, b *Card) int {
		return cmp.Or(a.Open[0].rank()-b.Open[0].rank(), kindOrder[a.Kind]-kindOrder[b.Kind], byName(a, b))
	})
}

func (c *Card) sort() {
	for _, items := range [][]Item{c.Open, c.Lesser} {
		slices.SortStableFunc(items, func(a, b Item) int { return a.rank() - b.rank() })
	}
}

// CountItems returns how many rows and notes some items stand for.
func CountItems(items ...[]Item) Counts {
	counts := Counts{}
	for _, item := range slices.Concat(items...) {
		if item.Row != nil {
			counts[item.Topic.ID] += item.Row.Count()
		}
		for _, note := range item.Notes {
			counts[TopicOfNote(*note).ID]++
		}
	}
	return counts
}

// Layout says how much of an Arrangement a page shows before anything is unfolded.
type Layout struct {
	Cards int `json:"cards"` // past so many, a card is one line
	// Items is shared among the open cards, each of which shows LeastItems or more.
	Items      int `json:"items"`
	LeastItems int `json:"leastItems"`
	Breaks     int `json:"breaks"` // it shows up to so many breaks all the same
	// General is how many items the provider's card shows, and Silent how many lines the index of silent changes does.
	General int `json:"general"`
	Silent  int `json:"silent"`
	// Quiet is how many quiet cards are listed; past it, each module is one line.
	Quiet int `json:"quiet"`
}

// PageLayout is that of the release and compare pages.
var PageLayout = Layout{Cards: 40, Items: 90, LeastItems: 4, Breaks: 10, General: 3, Silent: 8, Quiet: 40}

// ItemsShown returns how many items one of some cards shows.
func (l Layout) ItemsShown(card *Card, cards int) int {
	breaks := 0
	for breaks < min(len(card.Open), l.Breaks) && card.Open[breaks].Topic.Tone == record.Breaking {
		breaks++
	}
	return max(l.LeastItems, l.Items/cards, breaks)
}

// Shown returns how many of some things to show, given a limit. To fold a single one would save nothing.
func Shown(total, limit int) int {
	if total <= limit+1 {
		return total
	}
	return limit
}

// LesserText counts a card's folded items. A sentence on valid values is often the only sign that the values changed.
func LesserText(items []Item) string {
	text, onValues := CountItems(items).Text(), 0
	for _, item := range items {
		if item.Row != nil && len(item.Row.Callouts) > 0 {
			onValues += item.Row.Count()
		}
	}
	if onValues > 0 {
		text += "; " + Number(onValues) + " on valid values or a default"
	}
	return text
}
