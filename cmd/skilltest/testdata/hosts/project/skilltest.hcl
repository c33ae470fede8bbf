host "real" {
  kind    = env("HOST")
  model   = env("MODEL")
  sandbox = env("HOST") != "opencode"
  env     = { OPENCODE_DISABLE_MODELS_FETCH = "1" }
  default = true
}
