package generator_test

import (
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
)

// lifeText returns what annals history prints.
func (p *project) lifeText(entity, path string) string {
	p.t.Helper()
	life, err := generator.History(p.t.Context(), p.opts, "acme", entity, path)
	if err != nil {
		p.t.Fatal(err)
	}
	var text strings.Builder
	succeed(p.t, life.Write(&text, generator.Text, false))
	return text.String()
}

func TestARemovalQuotesItsAdviceAndLinksItsReplacement(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	site := p.buildSpecs(
		crateWith("inputProperties: {name: {type: string, deprecationMessage: Please use 'boxName' instead.}, boxName: string}"),
		crateWith("inputProperties: {boxName: string}"),
	)
	const link = `#input.boxName"><code>boxName</code></a> instead`
	wantInOrder(t, "the release", site["acme/1.1.0/index.html"], link, "It was deprecated: ", "Please use")
	wantInOrder(t, "the timeline", site[cratePage], link, "Please use", "In other releases only", "It was deprecated: ", "Please use")
	for _, path := range []string{"", "name"} {
		wantInOrder(t, "the history", p.lifeText("Crate", path), "removed; use boxName instead", "It was deprecated: “Please use")
	}
}

func TestSuccessorsLinkBothWaysThoughTheArchiveStartsLater(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	site := p.buildSpecs(crateWith("aliases: [{type: 'acme:box/case:Case'}]") + "  acme:box/case:Case: {deprecationMessage: Going.}\n")
	wantTexts(t, "the old timeline", site["acme/resources/box/case/index.html"],
		`Use <a href="../crate/index.html"><code>box.Crate</code></a> instead, which has an alias for it.`)
	wantTexts(t, "the new timeline", site[cratePage], `Takes the place of <a href="../case/index.html"><code>box.Case</code></a>.`)
	wantTexts(t, "the old history", p.lifeText("Case", ""), "Deprecated. Going.", "Use box.Crate instead")
	wantTexts(t, "the new history", p.lifeText("Crate", ""), "Takes the place of box.Case.")

	// A later release changes the page of an entity that it does not touch.
	site = p.buildSpecs(
		crateWith("aliases: [{type: 'acme:box/case:Case'}]")+"  acme:box/case:Case: {deprecationMessage: Going.}\n",
		crateWith("aliases: [{type: 'acme:box/case:Case'}]")+"  acme:box/tin:Tin: {deprecationMessage: Use box.Crate instead.}\n",
	)
	wantTexts(t, "the new timeline", site[cratePage], "<code>box.Case</code></a>", "<code>box.Tin</code></a>")
	wantTexts(t, "the third timeline", site["acme/resources/box/tin/index.html"], "so switching replaces the resource")
}

func TestADeprecationThatOnlyTheDocsStateShows(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	site := p.buildSpecs(
		crateWith("description: This resource is deprecated., inputProperties: {age: {type: string, description: Its age.}}"),
		crateWith("description: This resource is deprecated., inputProperties: {age: {type: string, description: This field is deprecated.}}"),
	)
	wantTexts(t, "the timeline", site[cratePage], "Deprecated (read from the docs).", "deprecated in 1.1.0 (read from the docs)")
	wantTexts(t, "the overview", site["acme/index.html"], `Crate</a> <span class="tag">deprecated`)
	wantTexts(t, "the history", p.lifeText("Crate", ""), "Deprecated (read from the docs). This resource is deprecated.")
}

func TestAChangeInASharedTypeShowsForEachPath(t *testing.T) {
	t.Parallel()
	// There are more of them than a change names.
	slots := ""
	for letter := 'a'; letter <= 'z'; letter++ {
		slots += string(letter) + ": '#/types/acme:box/Lid:Lid', "
	}
	crate := crateWith("inputProperties: {" + slots + "}")
	p := newProject(t)
	site := p.buildSpecs(
		crate+"types: {'acme:box/Lid:Lid': {properties: {size: string, pin: string}}}",
		crate+"types: {'acme:box/Lid:Lid': {properties: {size: string}}}",
	)
	wantTexts(t, "the timeline", site[cratePage], "also at <code>b.pin</code>", "<li><code>k.pin</code></li>")
	for path, want := range map[string]string{"a": "a.pin", "b": "b.pin", "z": "z.pin", "z.pin": "z.pin"} {
		if text := p.lifeText("Crate", path); strings.Count(text, "removed") != 1 || !strings.Contains(text, want+": removed") {
			t.Errorf("the history of %s is:\n%s", path, text)
		}
	}
}
