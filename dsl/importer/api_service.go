package importer

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// Service is a serviceConfig. What is nil or zero is left to detection.
type Service struct {
	App                      string
	Dir                      string // absolute
	Framework, Start, Health *jsondoc.Value
	Port                     int
	Env, Setup               []*jsondoc.Value
}

// ProjectRoot is the folder that a plan file's paths start from: the one that holds .plan.
func ProjectRoot(planFile string) string {
	dir := absolute(filepath.Dir(planFile))
	if filepath.Base(dir) == ".plan" {
		return filepath.Dir(dir)
	}
	return dir
}

// ReadService reads the serviceConfig of a test-cases.json.
func ReadService(doc *jsondoc.Doc) Service {
	f := doc.Fields(doc.Root.Member("serviceConfig"), "serviceConfig")
	service := Service{
		App:       f.Text("app").Or(""),
		Dir:       Resolve(ProjectRoot(doc.Path), f.Text("appPath").Or(".")),
		Framework: f.Text("framework"),
		Start:     f.Text("startCommand"),
		Health:    f.Text("healthCheck"),
		Env:       f.Items(jsondoc.Object, "envVars", "env"),
		Setup:     f.Texts("setupCommands"),
	}
	service.Port, _ = f.Whole(f.Get("port"), "a port", 1, 65535)
	if address, err := url.Parse(service.Health.Or("")); err == nil && address.Host != "" {
		port, _ := strconv.Atoi(address.Port())
		service.Health, service.Port = derived(service.Health, address.RequestURI()), cmp.Or(service.Port, port)
	}
	for _, variable := range service.Env {
		f.Want(variable, jsondoc.String, jsondoc.Number, jsondoc.Bool)
	}
	f.RefuseRest()
	return service
}

// Write fills a service block.
func (s Service) Write(block *hcltext.Block, dir hcltext.Expr) {
	block.Set("dir", dir)
	block.Set("framework", hcltext.String(strings.ToLower(s.Framework.Or("auto"))).From(s.Framework))
	block.Set("shell", hcltext.Text(s.Start))
	if s.Port != 0 {
		block.Set("port", hcltext.Int(s.Port))
	}
	block.Set("ready", hcltext.Text(s.Health))
	var env, setup []hcltext.Expr
	for _, variable := range s.Env {
		env = append(env, hcltext.Text(variable).Keyed(variable.Key))
	}
	for _, line := range s.Setup {
		setup = append(setup, hcltext.Text(line))
	}
	block.Set("env", hcltext.Object(env...)).Set("setup", hcltext.List(setup...))
}
