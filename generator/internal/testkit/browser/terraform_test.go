package browser

import (
	"path/filepath"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

var ovens = shared(func(t testing.TB, dir string) {
	for version, spec := range map[string]string{
		"1.0.0": "resource_schemas: {acme_oven: {fan: bool optional}, acme_kiln: {fan: bool optional}}\ndata_source_schemas: {acme_oven: {size: number computed}}",
		"2.0.0": "resource_schemas: {acme_oven: {}, acme_kiln: {}}\ndata_source_schemas: {acme_oven: {}}",
	} {
		write(t, filepath.Join(dir, "schemas", "acme-"+version+".json"), sdktest.Terraform(t, spec))
	}
	write(t, filepath.Join(dir, "content", "providers.yaml"), "providers: [{name: acme, dir: ../schemas}]")
})

func TestStateChoosesResources(t *testing.T) {
	t.Parallel()
	b := newTab(t, ovens(t).file)
	for _, state := range []string{
		`{"version": 4, "resources": [{"mode": "managed", "type": "acme_oven", "instances": [{"attributes": {"key": "s3cret"}}]},
			{"mode": "data", "type": "acme_oven"}, {"mode": "managed", "type": "other_disk"}]}`,
		"module.shop[\"a b\"].acme_oven.main[0]\r\ndata.acme_oven.old\r\nother_disk.one\r\n",
	} {
		b.open("acme/index.html")
		b.open("acme/compare/index.html")
		b.reads(".verdict", "From 1.0.0 to 2.0.0: 3 breaking changes")
		b.drop(write(t, filepath.Join(t.TempDir(), "state"), state))
		b.sees(".chosen button", "data.acme_oven ×", "acme_oven ×", "Clear")
		b.sees(".card .sides", "argument", "attribute")
		b.holds(`!document.body.innerText.includes("s3cret") && !/pulumi/i.test(document.body.innerText)`)
	}
	b.drop(write(t, filepath.Join(t.TempDir(), "state"), `{"encrypted_data": "s3cret"}`))
	b.reads(".mine-status", "state lists no resources")
}

func TestSearchTakesTerraformsErrors(t *testing.T) {
	t.Parallel()
	finds(t, ovens(t), map[string][]string{
		"acme_oven":      {"acme_oven"},
		"data.acme_oven": {"data.acme_oven"},
		`│ Error: Unsupported argument │ on main.tf line 3, in resource "acme_oven" "my_kiln": │ 3: fan = var.use_fan │ ` +
			`An argument named "fan" is not expected here.`: {"acme_oven › fan removed"},
		`Error: Unsupported attribute on main.tf line 9, in resource "acme_kiln" "k": 9: fan = data.acme_oven.old.size ` +
			`This object has no argument, nested block, or exported attribute named "size".`: {"data.acme_oven › size removed"},
		`Error: Invalid resource type on main.tf line 1: The provider acme/acme does not support resource type "acme_kiln".`: {"acme_kiln"},
	})
}
