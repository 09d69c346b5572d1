<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://shop.test/</loc>
  </url>
  <url>
    <loc>https://shop.test/blog/a</loc>
  </url>
  <url>
    <loc>https://shop.test/b</loc>
  </url>
</urlset>
