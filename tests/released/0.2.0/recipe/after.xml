<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://shop.test/</loc>
    <priority>1.0</priority>
  </url>
  <url>
    <loc>https://shop.test/news/a</loc>
    <priority>0.6</priority>
  </url>
  <url>
    <loc>https://shop.test/b</loc>
  </url>
</urlset>
