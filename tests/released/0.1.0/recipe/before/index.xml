<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap>
    <loc>http://localhost:4000/pages.xml</loc>
  </sitemap>
  <sitemap>
    <loc>http://localhost:4000/posts.xml</loc>
  </sitemap>
</sitemapindex>
