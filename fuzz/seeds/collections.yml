title: A
permalink: /:categories/:year/:title/
paginate_path: /blog/page:num/
collections: {b: {output: true, sort_by: order}}
defaults:
  - {scope: {path: "*/c", type: posts}, values: {llms: exclude}}
nav:
  - {title: B, url: /b/, children: [{title: C, url: b/c/#x}]}
