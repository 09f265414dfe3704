// Command provider is an invented Terraform provider, in a module of its own so that Annals does not depend on the Plugin
// Framework. The end of its file's name says which release it is. Each resource has one change between 1.0.0 and 2.0.0.
package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	settings "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

func is(version string) bool { return strings.HasSuffix(os.Args[0], "_v"+version) }

func main() {
	if is("3.0.0") {
		log.Fatal("this release crashes")
	}
	framework := providerserver.NewProtocol6(acme{})
	if err := tf6server.Serve("example.org/acme/acme", func() tfprotov6.ProviderServer { return limited{framework()} }); err != nil {
		log.Fatal(err)
	}
}

// limited gives blocks the limits that the Framework has no word for.
type limited struct{ tfprotov6.ProviderServer }

func (l limited) GetProviderSchema(ctx context.Context, request *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	response, err := l.ProviderServer.GetProviderSchema(ctx, request)
	for name, limit := range limits() {
		block := response.ResourceSchemas["acme_"+name].Block.BlockTypes[0]
		block.MinItems, block.MaxItems = limit[0], limit[1]
	}
	return response, err
}

type acme struct{}

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = "acme"
}

// Schema tells in its description what the provider sees of its environment.
func (acme) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	home, _ := os.ReadDir(os.Getenv("HOME"))
	seen := "Variables:"
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		seen += " " + name
	}
	seen += ". Files at home:"
	for _, file := range home {
		seen += " " + file.Name()
	}
	response.Schema = settings.Schema{Description: seen + "."}
}

func (acme) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (acme) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (acme) Resources(context.Context) (all []func() resource.Resource) {
	for name, s := range schemas() {
		all = append(all, func() resource.Resource { return inert{name: name, schema: s} })
	}
	return all
}

// inert is a resource that can only be validated.
type inert struct {
	resource.Resource
	name   string
	schema schema.Schema
}

func (r inert) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "acme_" + r.name
}

func (r inert) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema = r.schema
}
