const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.url,
  validatorUrl: null,
  deepLinking: true,
  // Each call shows its own schemas.
  defaultModelsExpandDepth: -1,
});
