<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <url>
    <loc>https://shop.test/</loc>
    <changefreq>daily</changefreq>
    <priority>1.0</priority>
  </url>
  <url>
    <loc>https://shop.test/arrived</loc>
    <priority>0.9</priority>
  </url>
  <url>
    <loc>https://shop.test/de/ueber</loc>
    <priority>0.6</priority>
    <xhtml:link rel="alternate" hreflang="en" href="https://shop.test/about"/>
    <xhtml:link rel="alternate" hreflang="de" href="https://shop.test/de/ueber"/>
    <xhtml:link rel="alternate" hreflang="x-default" href="https://shop.test/about"/>
  </url>
  <url>
    <loc>https://shop.test/about</loc>
    <lastmod>2024-06-01</lastmod>
    <priority>0.2</priority>
    <xhtml:link rel="alternate" hreflang="en" href="https://shop.test/about"/>
    <xhtml:link rel="alternate" hreflang="de" href="https://shop.test/de/ueber"/>
    <xhtml:link rel="alternate" hreflang="x-default" href="https://shop.test/about"/>
  </url>
  <url>
    <loc>https://shop.test/new-shoes</loc>
    <priority>0.2</priority>
  </url>
  <url>
    <loc>https://shop.test/twice</loc>
    <changefreq>yearly</changefreq>
    <priority>0.2</priority>
  </url>
  <url>
    <loc>https://shop.test/sale</loc>
    <lastmod>2024-01-01T08:00:00+01:00</lastmod>
    <priority>0.2</priority>
  </url>
</urlset>
