package terraform

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

func readSpec(t testing.TB, spec string, pages map[string]string) *api.Package {
	path := filepath.Join(t.TempDir(), "acme-1.0.0.json")
	if err := os.WriteFile(path, []byte(sdktest.Terraform(t, spec)), 0o644); err != nil {
		t.Fatal(err)
	}
	tree, err := archive.Open(t.Context(), path, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return new(Reader).Read(tree.With(pages))
}

// described returns the docs of the inputs that have some, by path.
func described(pkg *api.Package, o *api.Object, prefix string, into map[string]string) map[string]string {
	for _, p := range o.Properties {
		if p.Docs != "" {
			into[prefix+p.Name] = p.Docs
		}
		for _, id := range p.Type.AppendRefs(nil) {
			described(pkg, pkg.Objects[id], prefix+p.Name+".", into)
		}
	}
	return into
}

const oven = `resource_schemas:
  acme_oven:
    name: string required
    size: number optional
    door: {nesting_mode: list, block: {name: string optional, lock: {nesting_mode: list, block: {on: bool optional, code: string optional}}}}
    lid: {nesting_mode: list, block: {name: string optional, lock: {nesting_mode: list, block: {on: bool optional, code: string optional}}}}
    fan_motor: {nesting_mode: set, block: {size: number optional, speed: number optional}}
`

func TestDescriptionsGoOnlyWhereThePageMeansThem(t *testing.T) {
	const top = "# acme_oven\n\n## Argument Reference\n\nThe following arguments are supported:\n\n"
	for name, c := range map[string]struct {
		page string
		want map[string]string
	}{
		"a sentence for each block": {
			top + "* 'name' - (Required) Of the oven.\n\n~> **Note:** Mind the following:\n\n* 'size' -\n  (Optional, Default: 3)\n  Trays.\n" +
				"\n---\n\nA 'door' block supports the following:\n\n* 'name' - (Optional) Of the\ndoor.\n\n## Import\n\n* 'name' - In an ID.\n",
			map[string]string{"name": "Of the oven.", "size": "(Optional, Default: 3)\nTrays.", "door.name": "Of the\ndoor."},
		},
		"one list for two blocks of a name": {
			top + "The 'lock' block supports:\n\n* 'on' - Shut.\n",
			map[string]string{"door.lock.on": "Shut.", "lid.lock.on": "Shut."},
		},
		"two lists that nothing tells apart": {
			top + "The 'lock' block supports:\n\n* 'on' - Shut.\n* 'code' - Digits.\n\nThe 'lock' block supports:\n\n* 'on' - Held.\n* 'code' - Digits.\n",
			map[string]string{"door.lock.code": "Digits.", "lid.lock.code": "Digits."},
		},
		"anchors": {
			top + "<a name=\"nested_door_lock\"></a>The 'lock' block supports:\n\n* 'on' - Shut.\n\n" +
				"<a name=\"nested_lid_lock\"></a>The 'lock' block supports:\n\n* 'on' - Held.\n",
			map[string]string{"door.lock.on": "Shut.", "lid.lock.on": "Held."},
		},
		"generated pages": {
			"# acme_oven (Resource)\n\n## Schema\n\n### Optional\n\n- 'size' (Number) Trays.\n\n" +
				"### Nested Schema for 'lid.lock'\n\nOptional:\n\n- 'on' (Boolean) Held.\n",
			map[string]string{"size": "Trays.", "lid.lock.on": "Held."},
		},
		"plain headings": {
			top + "### Fan Motor Configuration Block\n\nEach one supports the following:\n\n* 'size' - Blades.\n",
			map[string]string{"fan_motor.size": "Blades."},
		},
		"a list that names no block, and could be either's": {
			top + "Each part supports:\n\n* 'name' - Of the part.\n* 'lock' - Its lock.\n", map[string]string{},
		},
		"items inside items": {
			top + "* 'fan_motor' - Moves air.\n    * 'size' - Blades.\n* 'name' - One of:\n    * 'big' - Big.\n",
			map[string]string{"fan_motor": "Moves air.", "fan_motor.size": "Blades.", "name": "One of:\n* 'big' - Big."},
		},
		"code and line endings": {
			"\ufeff" + strings.ReplaceAll(top+"```\n* 'size' - In code.\n```\n* 'name' - Of the oven.\n", "\n", "\r\n"),
			map[string]string{"name": "Of the oven."},
		},
	} {
		pkg := readSpec(t, oven, map[string]string{"website/docs/r/oven.html.markdown": strings.ReplaceAll(c.page, "'", "`")})
		got := described(pkg, pkg.Entities["acme:resource:acme_oven"].Inputs, "", map[string]string{})
		if !maps.EqualFunc(got, c.want, func(a, b string) bool { return strings.ReplaceAll(a, "`", "'") == b }) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEqualBlocksAreOneType(t *testing.T) {
	pkg := readSpec(t, oven, nil)
	inputs := pkg.Entities["acme:resource:acme_oven"].Inputs
	if door, lid := inputs.Property("door").Type, inputs.Property("lid").Type; !door.Equal(lid) || len(pkg.Objects) != 6 {
		t.Errorf("the door is %+v and the lid %+v, among %d types", door, lid, len(pkg.Objects))
	}
}

func TestUnreadableEntityIsAGapAndAMessageIsKept(t *testing.T) {
	pkg := readSpec(t, "resource_schemas: {acme_odd: {x: {type: [future, 1]}}, acme_oven: {x: {type: string, deprecated: true, deprecation_message: Use y.}}}", nil)
	if len(pkg.Gaps) != 1 || pkg.Coverage() != api.Partial || pkg.Entities["acme:resource:acme_oven"].Outputs.Property("x").Deprecation != "Use y." {
		t.Errorf("got the gaps %v and %v", pkg.Gaps, pkg.Entities)
	}
}

func FuzzPage(f *testing.F) {
	f.Add("---\nsubcategory: A\n---\n# a\n## Schema\n* `name` - x\n  * `y` - z\n\nThe `door` block:\n* `name` (String)")
	f.Fuzz(func(t *testing.T, page string) {
		if pkg := readSpec(t, oven, map[string]string{"docs/resources/oven.md": page}); pkg.Coverage() != api.Full {
			t.Errorf("a page cost the API: %v", pkg.Gaps)
		}
	})
}
