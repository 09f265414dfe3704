package timeline

import "testing"

func TestDescriptionIsTheFirstParagraphThatDescribes(t *testing.T) {
	const rights = "Needed Rights\n\n- `Box Read`\n- `Box Write`"
	for _, c := range []struct{ docs, first, more string }{
		{"", "", ""},
		{"A box.", "A box.", ""},
		{"Holds the things\n\nIt has a lid.\n\n### Lids\n\nFlat.", "Holds the things", "It has a lid."},
		{rights + "\n\n## Example Usage\n\nSee below.", "", rights},
		{rights + "\n\n> Prefer a crate.", "> Prefer a crate.", rights},
		{"Summary\n\nA box.", "A box.", ""},
		{"Summary", "", ""},
	} {
		if first, more := description(c.docs); first != c.first || more != c.more {
			t.Errorf("%q gives %q and %q, want %q and %q", c.docs, first, more, c.first, c.more)
		}
	}
}
