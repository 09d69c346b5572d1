<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.sitemap_editor.SitemapEditor</id>
  <name>Sitemap Editor</name>
  <summary>Open, repair and bulk edit XML sitemaps</summary>
  <summary xml:lang="ko">XML 사이트맵 열기, 복구, 일괄 편집</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer id="app.sitemap_editor">
    <name>The Sitemap Editor authors</name>
  </developer>
  <description>
    <p>Sitemap Editor opens the sitemap that other tools refuse, changes only what you changed, and undoes anything.</p>
    <ul>
      <li>Puts your edits back after a generator has written over them</li>
      <li>Lists every repair and problem, with a fix for most</li>
      <li>Sets priorities and moves sites in bulk, with a preview</li>
      <li>Checks the live pages, publishes, and registers with search engines</li>
    </ul>
  </description>
  <launchable type="desktop-id">sitemap-editor.desktop</launchable>
  <provides>
    <binary>sitemap-editor</binary>
    <binary>sitemap-cli</binary>
    <mediatype>application/xml</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
