package browser

import "testing"

func TestTimelineIsFiltered(t *testing.T) {
	t.Parallel()
	const filter, names, releases = ".timeline-filter", ".tree b", ".events h3"
	b := newTab(t, invented(t).file)
	b.open("acme/resources/storage/bucket/index.html")
	b.fill(filter, "lifecycle_rules[0].condition.prefix")
	b.sees(names, "lifecycleRules", "condition", "prefix")
	b.sees(".events .path", "lifecycleRules.condition.prefix")
	b.sees(releases, "1.2.0") // it was not yet present in 1.0.0
	b.sees("output", "1 property and 1 release match")

	b.fill(filter, "website")
	b.sees(names, "website")
	b.sees(releases, "2.0.0", "1.0.0")

	b.fill(filter, " ")
	b.sees(names, "lifecycleRules", "location", "url", "website")
	b.click(".unfold")
	b.sees(names, "lifecycleRules", "action", "age", "condition", "age", "prefix", "location", "url", "website")
	b.click(".unfold")
	b.sees(names, "lifecycleRules", "location", "url", "website")
}

func TestAPropertyOfARemovedResourceLooksGone(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/resources/net/gate/index.html#input.port")
	b.reads(".gone:target", "gone with its resource, last seen in 1.2.0")
	b.holds(`getComputedStyle(one(":target b")).textDecorationLine === "line-through"`)
	// Its history has the end of the resource, which no row on the property tells.
	b.fill(".timeline-filter", "port")
	b.reads(".events", "Gateway")
}
